"""Python checks for measuring throughput."""
