"""The YAML catalogue: reading it, validating it, and its dependency graph."""
