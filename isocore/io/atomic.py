"""Writing aside and renaming into place, so that a kill leaves a file or folder whole or absent."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock, Timeout

from isocore.core.errors import NO_ROOM, DiskFullError, InputError
from isocore.io.temporary import sweep, temporary

LOCK = ".lock"


@contextmanager
def aside(destination: Path) -> Iterator[Path]:
    """Yield a hidden path beside ``destination``; the file or folder made there then takes its place."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    try:
        with temporary(destination) as draft:
            yield draft
            draft.replace(destination)
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        cause = f"The disk is full ({error.strerror}), so {destination.name} was not written"
        raise DiskFullError(f"{cause}. Free some room, and try again.") from None


def write_json(path: Path, value: Any) -> None:
    with aside(path) as draft:
        draft.write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def read_arrays(path: Path) -> dict[str, Any]:
    """Return the arrays of an .npz file that isocore wrote. Damage of any kind raises ``ValueError``."""
    with path.open("rb") as file:
        try:
            with np.load(file, allow_pickle=False) as archive:
                # NumPy reads only as much as a header says, and so would miss the checksum after a damaged one.
                if archive.zip.testzip() is None:
                    return dict(archive)
        except MemoryError:
            raise
        except Exception as error:  # zipfile, zlib and NumPy's parser of headers have a dozen kinds between them
            raise ValueError(f"{path.name} is damaged.") from error
    raise ValueError(f"{path.name} is damaged.")


@contextmanager
def alone_in(folder: Path, refusal: str, *, wait: float = 0.5) -> Iterator[None]:
    """Keep other processes out of a folder. The system frees the lock of one that is killed."""
    try:
        held = FileLock(folder / LOCK).acquire(timeout=wait)  # ``is_busy`` holds it for a moment
    except Timeout:
        raise InputError(refusal) from None
    with held:
        yield


def is_busy(folder: Path) -> bool:
    if not (folder / LOCK).exists():
        return False
    with suppress(InputError), alone_in(folder, "", wait=0):
        return False
    return True


@contextmanager
def claimed_folder(folder: Path, *, overwrite: bool) -> Iterator[None]:
    """Hold ``folder`` for one command's results, from before its work starts. If nothing is written, none is left."""
    made = not folder.exists()
    check_folder(folder, overwrite=overwrite or is_busy(folder))
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        held.enter_context(alone_in(folder, f"Another command is writing into {folder}. Wait, or choose another."))
        try:
            check_folder(folder, overwrite=overwrite)
            yield
        finally:
            held.close()
            with suppress(OSError):
                (folder / LOCK).unlink()
                if made:
                    folder.rmdir()


def check_folder(folder: Path, *, overwrite: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. The output needs a folder.")
    sweep(folder)
    if folder.exists() and any(path.name != LOCK for path in folder.iterdir()) and not overwrite:
        raise InputError(f"{folder} is not empty. Choose another folder, or pass `overwrite=True`.")


def claim_file(path: Path, *, overwrite: bool) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder. The output needs the name of a file.")
    if path.exists() and not overwrite:
        raise InputError(f"{path} exists. Choose another name, or pass `overwrite=True`.")


def check_format(found: object, known: int, name: str) -> None:
    """Refuse a stored format that this release does not know."""
    if found != known:
        raise InputError(f"{name} has format {found}; this isocore reads format {known}. Upgrade isocore.")
