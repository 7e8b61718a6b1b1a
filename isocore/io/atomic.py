"""Writing aside and renaming into place, so that a kill leaves a file or folder whole or absent."""

import json
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from isocore.core.errors import InputError


@contextmanager
def aside(destination: Path) -> Iterator[Path]:
    """Yield a hidden path beside ``destination``; the file or folder made there then takes its place."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    draft = destination.with_name(f".{secrets.token_hex(6)}-{destination.name}")
    try:
        yield draft
        draft.replace(destination)
    finally:
        if draft.is_dir():
            shutil.rmtree(draft, ignore_errors=True)
        else:
            draft.unlink(missing_ok=True)


def write_json(path: Path, value: Any) -> None:
    with aside(path) as draft:
        draft.write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def claim_folder(folder: Path, *, overwrite: bool) -> None:
    """Check, before work starts, that its results may be written into ``folder``."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. The output needs a folder.")
    if folder.exists() and any(folder.iterdir()) and not overwrite:
        raise InputError(f"{folder} is not empty. Choose another folder, or pass --overwrite.")


def claim_file(path: Path, *, overwrite: bool) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder. The output needs the name of a file.")
    if path.exists() and not overwrite:
        raise InputError(f"{path} exists. Choose another name, or pass --overwrite.")


def check_format(found: object, known: int, name: str) -> None:
    """Refuse a stored format that this release does not know."""
    if found != known:
        raise InputError(f"{name} has format {found}; this isocore reads format {known}. Upgrade isocore.")
