"""Looking for a counterexample to a check that is written in Python."""
