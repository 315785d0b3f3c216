"""Random instances of the models, shared by the checks."""
