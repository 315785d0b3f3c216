"""Discretizations and solvers, which the checks need but which define nothing."""
