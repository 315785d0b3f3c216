"""Rademacher complexities. A class is a table, with a row for each function."""

from harness import Array, concatenate, multinomial, signs


def _correlations(table: Array) -> Array:
    n = table.shape[-1]
    return table @ signs(n).T / n


def empirical_complexity(table: Array) -> Array:
    """Column k holds the values at point k. Leading axes run over samples."""
    return abs(_correlations(table)).max(-2).mean(-1)


def one_sided_complexity(table: Array) -> Array:
    return _correlations(table).max(-2).mean(-1)


def complexity(table: Array, law: Array, n: int) -> Array:
    """R_N. Only how often each point comes with each sign matters, which keeps the sum short."""
    counts, chances = multinomial(concatenate([law, law]) / 2, n)
    return abs(concatenate([table, -table], 1) @ counts.T).max(0) @ chances / n


def product_class(features: Array) -> Array:
    """Psi."""
    return (features[:, None] * features).reshape(len(features) ** 2, -1)
