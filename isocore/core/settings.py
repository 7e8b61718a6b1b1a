"""Settings models, and the table entries from which forms, flags and specs are built."""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from isocore.core.errors import InputError


class Settings(BaseModel):
    """Named, validated, immutable options. A field's description is its help text."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


S = TypeVar("S", bound=Settings)
T = TypeVar("T")


def validate(model: type[S], values: Mapping[str, Any]) -> S:
    """Build ``model`` from ``values``, or say which setting is wrong."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        key = ".".join(map(str, fault["loc"]))
        if fault["type"] == "extra_forbidden":
            known = f" Choose from: {', '.join(model.model_fields)}." if len(fault["loc"]) == 1 else ""
            raise InputError(f'There is no setting "{key}".{known}') from None
        if fault["type"] == "missing":
            raise InputError(f'The setting "{key}" is required.') from None
        cause = fault["msg"].removeprefix("Value error, ").rstrip(".")
        raise InputError(f'Setting "{key}" = {fault["input"]!r}: {cause}.' if key else f"{cause}.") from None


def parse_assignments(assignments: list[str] | None) -> dict[str, str]:
    """Split each KEY=VALUE. The values stay text, which the settings models convert."""
    values = {}
    for assignment in assignments or []:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f'A setting is written KEY=VALUE, not "{assignment}".')
        values[key.strip().replace("-", "_")] = value.strip()
    return values


def choose(table: Mapping[str, T], name: str, kind: str) -> T:
    """Return ``table[name]``, or say what the choices are."""
    if name in table:
        return table[name]
    close = difflib.get_close_matches(name, table, n=1)
    guess = f' Did you mean "{close[0]}"?' if close else ""
    raise InputError(f'There is no {kind} "{name}".{guess} Choose from: {", ".join(table)}.')


def one_of(names: Iterable[T], name: str, kind: str) -> T:
    """Return ``name`` if it is among ``names``, or say what the choices are."""
    return choose({str(known): known for known in names}, name, kind)


@dataclass(frozen=True, kw_only=True)
class Entry(Generic[S]):
    """What a front end needs to offer a method or an algorithm."""

    title: str
    summary: str
    model: type[S]
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    @property
    def preset_names(self) -> list[str]:
        return ["default", *self.presets]

    def configure(self, preset: str | None = None, overrides: Mapping[str, Any] | None = None) -> S:
        """Return the defaults, changed by the preset and then by ``overrides``."""
        values = choose({"default": {}, **self.presets}, preset or "default", f"{self.title} preset")
        return validate(self.model, {**values, **(overrides or {})})
