"""Ways to reduce a goal to simpler ones."""
