"""Normal forms, and the signs that follow from them cheaply."""
