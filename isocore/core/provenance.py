"""What a result was computed from: the code, and each input's content."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from isocore.core.version import __version__

Provenance: TypeAlias = dict[str, Any]


class Input(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def fingerprint(self) -> str: ...


def provenance(inputs: Iterable[Input | None]) -> Provenance:
    named = dict.fromkeys((given.name, given.fingerprint) for given in inputs if given is not None)
    listed = [{"name": name, "digest": digest} for name, digest in named]
    return {"version": __version__, "code": code_digest(), "inputs": listed}


@cache
def code_digest() -> str:
    """Return a digest of the package's source. Whatever is kept to be used again is keyed by it."""
    package = Path(__file__).parents[1]
    # A wheel has the pages inside the package, and a checkout beside it.
    names = sorted(source.relative_to(package).as_posix() for source in package.rglob("*.py"))
    sources = ((package / name).read_text(encoding="utf-8") for name in names if not name.startswith("_app/"))
    return hashlib.sha256("".join(sources).encode()).hexdigest()[:32]
