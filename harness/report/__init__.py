"""Reports: pure functions of the catalogue and the stored results."""
