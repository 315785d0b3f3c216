"""The dependency graph: the state that each node is drawn in, and exports."""
