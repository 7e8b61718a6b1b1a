"""Results and arguments as JSON and plain arrays, for the cache and for jobs. Nothing is pickled."""

import dataclasses
import hashlib
import importlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.provenance import code_digest
from isocore.core.space import Space
from isocore.io.atomic import aside, read_arrays
from isocore.workspace import Workspace


def save(value: Any, path: Path, *, compressed: bool = False) -> None:
    """Write dataclasses, containers, arrays and scalars. A space is written as its name in the workspace."""
    arrays: dict[str, Any] = {}
    tree = json.dumps(_pack(value, arrays)).encode()
    with aside(path) as draft, draft.open("wb") as file:
        (np.savez_compressed if compressed else np.savez)(file, tree=np.frombuffer(tree, dtype=np.uint8), **arrays)


def load(path: Path, workspace: Workspace) -> Any:
    arrays = read_arrays(path)
    return _unpack(json.loads(arrays["tree"].tobytes()), arrays, workspace)


def key(*values: Any) -> str:
    """Return the key of what this code computes from ``values``, which are anything that ``save`` takes."""
    arrays: dict[str, Any] = {}
    state = hashlib.sha256(json.dumps([code_digest(), _pack(values, arrays, brief=True)]).encode())
    for array in arrays.values():
        state.update(f"{array.shape}{array.dtype}".encode() + array.tobytes())
    return state.hexdigest()[:32]


def locate(reference: str) -> Any:
    """Return the class or function ``module:name``, which must be isocore's own."""
    module, name = reference.split(":")
    found = getattr(importlib.import_module(module), name) if module.startswith("isocore.") else None
    if getattr(found, "__module__", None) != module:
        raise InputError(f"{reference} is not part of isocore.")
    return found


def refer(target: Any) -> str:
    return f"{target.__module__}:{target.__name__}"


def _pack(value: Any, arrays: dict[str, Any], brief: bool = False) -> Any:
    def each(values: Mapping[str, Any]) -> dict[str, Any]:
        return {key: _pack(inner, arrays, brief) for key, inner in values.items()}

    match value:
        case Space():
            return {"space": [value.name, len(value), value.fingerprint]}
        case Lexicon() if brief:
            return {"lexicon": [value.name, value.fingerprint]}
        case Workspace():
            return {"workspace": None}
        case Path():
            return {"path": str(value)}
        case np.ndarray():
            arrays[name := str(len(arrays))] = value
            return {"array": name}
        case np.generic():
            return value.item()
        case tuple():
            return {"tuple": _pack(list(value), arrays, brief)}
        case list():
            return [_pack(inner, arrays, brief) for inner in value]
        case dict():
            return {"dict": each(value)}
    if dataclasses.is_dataclass(value):
        kept = (field.name for field in dataclasses.fields(value) if field.compare or not brief)
        fields = {name: getattr(value, name) for name in kept}
        return {"class": refer(type(value)), "fields": each(fields)}
    return value


def _unpack(tree: Any, arrays: Mapping[str, Any], workspace: Workspace) -> Any:
    def each(values: Mapping[str, Any]) -> dict[str, Any]:
        return {key: _unpack(inner, arrays, workspace) for key, inner in values.items()}

    match tree:
        case {"space": [name, words, fingerprint]}:
            return _stored(workspace.space(name), words, fingerprint)
        case {"workspace": None}:
            return workspace
        case {"path": path}:
            return Path(path)
        case {"array": key}:
            return arrays[key]
        case {"tuple": values}:
            return tuple(_unpack(values, arrays, workspace))
        case {"dict": values}:
            return each(values)
        case {"class": reference, "fields": fields} if dataclasses.is_dataclass(locate(reference)):
            return locate(reference)(**each(fields))
        case list():
            return [_unpack(inner, arrays, workspace) for inner in tree]
    return tree


def _stored(stored: Space, words: int, fingerprint: str) -> Space:
    for space in (stored, stored.without_zero_rows()):
        if (head := space.head(words)).fingerprint == fingerprint:
            return head
    raise InputError(f'The space "{stored.name}" was replaced while this work was waiting.')
