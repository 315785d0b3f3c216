"""The checks of the mean-field ridgelet blueprint."""
