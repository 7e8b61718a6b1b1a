"""A file or folder, known by its content."""

import hashlib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from isocore.io.corpora import corpus_files


@dataclass(frozen=True)
class File:
    path: Path = field(compare=False)  # so that moving the data changes no key
    fingerprint: str
    """For a single file its SHA-256, and for a folder that of its files' digests."""
    matrix: str | None = None
    """Which one is meant, if it holds several."""

    @classmethod
    def at(cls, path: Path) -> "File":
        digests = [_digest(file, file.stat().st_size, file.stat().st_mtime_ns) for file in corpus_files(path)]
        joined = hashlib.sha256("".join(digests).encode()).hexdigest()
        return cls(path.absolute(), joined if path.is_dir() else digests[0])

    @property
    def name(self) -> str:
        return self.path.name


@cache
def _digest(file: Path, size: int, changed: int) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
