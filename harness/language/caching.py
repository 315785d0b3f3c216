"""A `cached_property` for the innermost loops. That of Python 3.11 takes a lock at each use."""

import functools
from typing import TYPE_CHECKING, Any, TypeVar

T = TypeVar("T")


class cached_property(functools.cached_property[T]):
    def _compute(self, instance: Any, owner: object = None) -> Any:
        if instance is None:
            return self
        value = instance.__dict__[self.attrname] = self.func(instance)
        return value

    if not TYPE_CHECKING:
        __get__ = _compute
