"""The number types. Each holds all that come before it."""

from enum import IntEnum


class Type(IntEnum):
    NATURAL = 0
    INTEGER = 1
    RATIONAL = 2
    REAL = 3
    COMPLEX = 4
