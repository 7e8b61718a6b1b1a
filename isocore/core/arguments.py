"""Refusing an argument of the wrong type before the work starts."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from numbers import Integral
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, Union, get_args, get_origin

from isocore.core.display.result import Result
from isocore.core.errors import InputError

P = ParamSpec("P")
T = TypeVar("T")


def public(function: Callable[P, T]) -> Callable[P, T]:
    """Mark a function of the API, and check those of its arguments that are whole numbers, names, mappings or results.

    The others, such as a space or a lexicon, take many forms, and whatever reads them says what is wrong.
    """
    parameters = inspect.signature(function).parameters
    checked = {name: kinds for name, given in parameters.items() if (kinds := _plain_kinds(given.annotation))}

    @wraps(function)
    def call(*arguments: P.args, **options: P.kwargs) -> T:
        for name, value in (dict(zip(parameters, arguments, strict=False)) | options).items():
            if name in checked and not isinstance(value, tuple(Integral if k is int else k for k in checked[name])):
                wanted = " or ".join(kind.__name__.removesuffix("Type") for kind in checked[name])
                raise InputError(f"`{name}` must be {wanted}, not {type(value).__name__}.")
        return function(*arguments, **options)

    return call


def _plain_kinds(hint: Any) -> list[type]:
    """Return the classes that an annotation allows, or none if one of them is not checked."""
    members = get_args(hint) if get_origin(hint) in (Union, UnionType) else [hint]
    kinds = [get_origin(member) or member for member in members]
    plain = (
        kind in (int, str, Mapping, NoneType) or (inspect.isclass(kind) and issubclass(kind, Result)) for kind in kinds
    )
    return kinds if all(plain) else []
