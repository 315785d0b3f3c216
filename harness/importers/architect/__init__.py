"""Blueprints that LeanArchitect keeps in the Lean: read from source, or from its JSON."""
