"""Making the slips that authors make, and seeing which of them the checks catch."""
