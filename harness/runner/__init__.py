"""Scheduling checks, isolating them in workers, and caching their results."""
