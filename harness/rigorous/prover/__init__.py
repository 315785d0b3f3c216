"""Proofs of inline claims.

`normal` rewrites a tree as a sum of products, within a `region` of known facts. `definedness`
discharges side conditions, `signs` decides what is cheap, and `tactics` searches for the rest.
"""
