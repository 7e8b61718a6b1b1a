"""A saved alignment: one .npz file of plain arrays, with its description as JSON inside."""

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

import numpy as np

from isocore.core.alignment import Alignment, SideMap, Sign, Trust
from isocore.core.arguments import public
from isocore.core.errors import InputError
from isocore.core.normalize import Preprocessing
from isocore.io.atomic import check_format, read_arrays

FORMAT = 1
FILE_NAME = "map.npz"


def write_alignment(alignment: Alignment, file: IO[bytes]) -> None:
    description: dict[str, Any] = {
        "format": FORMAT,
        "method": alignment.method,
        "settings": alignment.settings,
        "trace": alignment.trace,
        "notes": alignment.notes,
        "trust": alignment.trust and [asdict(item) for item in alignment.trust.evidence],
        "provenance": alignment.provenance,
    }
    arrays: dict[str, Any] = {}
    for role, side in (("source", alignment.source), ("target", alignment.target)):
        description[role] = {"name": side.name, "normalize": side.preprocessing.name}
        arrays |= {f"{role}_means": side.preprocessing.means, f"{role}_matrix": side.matrix}
    np.savez(file, description=np.array(json.dumps(description)), **arrays)


@public
def read_alignment(path: str | os.PathLike[str]) -> Alignment:
    """Read a map that ``align`` or the app saved.

    Args:
        path: The folder that was ``out``, or its map.npz.

    Returns:
        An ``Alignment``, whose ``map_source`` and ``map_target`` take raw vectors into the shared space.

    Example:
        >>> import isocore
        >>> import tempfile
        >>> folder = tempfile.mkdtemp()
        >>> result = isocore.align("demo/en", "demo/es", lexicon="demo/en-es", max_words=500, out=folder)
        >>> isocore.read_alignment(folder).method
        'procrustes'
    """
    path = Path(path) / FILE_NAME if Path(path).is_dir() else Path(path)
    try:
        arrays = read_arrays(path)
        description = json.loads(str(arrays["description"]))
        check_format(description["format"], FORMAT, path.name)
        source, target = (
            SideMap(
                description[role]["name"],
                Preprocessing(description[role]["normalize"], arrays[f"{role}_means"]),
                arrays[f"{role}_matrix"],
            )
            for role in ("source", "target")
        )
        method, settings, trace, notes = (description[key] for key in ("method", "settings", "trace", "notes"))
        evidence = description.get("trust")
        trust = None if evidence is None else Trust(tuple(Sign(**item) for item in evidence))
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(f"{path}: no such file.") from None
    except (KeyError, TypeError, ValueError):
        raise InputError(f"{path.name}: not a map saved by isocore, or a damaged one.") from None
    return Alignment(source, target, method, settings, trace, tuple(notes), trust, description.get("provenance"))
