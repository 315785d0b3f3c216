"""What is certain at one point, in exact rationals and Arb balls.

A value encloses the true one at every point of the balls that went in, and is returned only if the
expression is defined at all of them. The working precision is that of `flint.ctx`.
"""
