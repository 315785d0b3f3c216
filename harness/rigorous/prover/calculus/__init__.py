"""Definedness, derivatives, limits and binders of normal forms."""
