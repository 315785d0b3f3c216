"""Looking for a counterexample to an inline claim: floats propose, and balls decide."""
