"""Naming an argument of the wrong type, in place of the error that it causes further down."""

import inspect
from collections.abc import Callable
from functools import wraps
from types import UnionType
from typing import Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin

import numpy as np

from isocore.core.errors import InputError, IsocoreError

P = ParamSpec("P")
T = TypeVar("T")

_ALSO: dict[type, type] = {int: np.integer, float: int, tuple: list}


def public(function: Callable[P, T]) -> Callable[P, T]:
    """Mark a function of the API. The types are looked at only once a call has failed, so whatever works is allowed."""

    @wraps(function)
    def call(*arguments: P.args, **options: P.kwargs) -> T:
        try:
            return function(*arguments, **options)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            taken = inspect.signature(function).parameters
            given = dict(zip(taken, arguments, strict=False)) | options
            for name in (name for name in taken if name in given and not isinstance(error, IsocoreError)):
                kinds = _kinds(taken[name].annotation)
                if not any(isinstance(given[name], (kind, _ALSO.get(kind, kind))) for kind in kinds):
                    wanted = " or ".join(kind.__name__.removesuffix("Type") for kind in kinds)
                    raise InputError(f"`{name}` must be {wanted}, not {type(given[name]).__name__}.") from error
            raise

    return call


def _kinds(hint: Any) -> list[type]:
    if get_origin(hint) in (Union, UnionType):
        return list(dict.fromkeys(kind for member in get_args(hint) for kind in _kinds(member)))
    return [str if get_origin(hint) is Literal else get_origin(hint) or hint]
