"""LaTeX text to HTML and MathML."""
