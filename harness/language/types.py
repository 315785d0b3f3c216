"""What kind of thing an expression is, and what kind of numbers it holds."""

from enum import IntEnum, StrEnum


class Type(IntEnum):
    """Each holds all that come before it."""

    NATURAL = 0
    INTEGER = 1
    RATIONAL = 2
    REAL = 3
    COMPLEX = 4


class Sort(StrEnum):
    NUMBER = "number"
    LIST = "list"
    SET = "set"
    TABLE = "table"  # a list of lists. Elaboration leaves none.
    FUNCTION = "function"
