"""The names that the manual shows, which a program may rely on. The fixture holds them, and only grows.

The guide shows ``__all__``, the parameters by ``help()``, and the flags by ``--help``. Specs store the settings.
"""

import inspect
import json

import typer

import isocore
from app import PAGES
from isocore import plots
from isocore.alignment import METHODS
from isocore.cli.main import cli
from isocore.measures import MEASURES
from isocore.studies import STUDIES
from isocore.training import ALGORITHMS
from tests.support import FIXTURES


def arguments(function):
    """An argument that can be given by position has its place beside its name."""
    listed = inspect.signature(function).parameters.values()
    return [own.name if own.kind == own.KEYWORD_ONLY else f"{own.name} at {place}" for place, own in enumerate(listed)]


def public_names():
    names = {"pages": list(PAGES), "measures": list(MEASURES)}
    for module in (isocore, plots):
        names[module.__name__] = module.__all__
        functions = (name for name in module.__all__ if inspect.isfunction(getattr(module, name)))
        names |= {f"{module.__name__}.{name}": arguments(getattr(module, name)) for name in functions}
    names["isocore.Space.from_array"] = arguments(isocore.Space.from_array)
    group = typer.main.get_command(cli)
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        flags = (flag for option in command.params for flag in (*option.opts, *option.secondary_opts))
        names[f"isocore {name}"] = [flag for flag in flags if flag.startswith("-")]
    for kind, table in (("method", METHODS), ("algorithm", ALGORITHMS)):
        for name, entry in table.items():
            names[f"{kind} {name}"] = [*entry.model.model_fields, *(f"preset {own}" for own in entry.presets)]
    return names | {f"study {name}": list(entry.model.model_fields) for name, entry in STUDIES.items()}


def test_no_released_name_is_gone_and_every_new_one_is_held():
    held, now = json.loads((FIXTURES / "public-names.json").read_text(encoding="utf-8")), public_names()
    assert not [(owner, name) for owner, names in held.items() for name in names if name not in now.get(owner, ())]
    assert not [(owner, name) for owner, names in now.items() for name in names if name not in held.get(owner, ())]
