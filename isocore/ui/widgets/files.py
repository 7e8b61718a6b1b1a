"""Getting files from a visitor: uploaded, or named by their path if the visitor is at this machine."""

import contextlib
import hashlib
import os
import re
import shutil
import time
from collections.abc import Callable, Sequence
from pathlib import Path, PureWindowsPath

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from isocore.core.errors import InputError
from isocore.io.atomic import aside
from isocore.ui.shell import sharing, state

ENCODINGS = ("utf-8", "utf-16", "cp1252", "latin-1", "cp1250", "cp1251", "cp1256", "shift_jis", "gb18030", "euc-kr")

_KEPT_SECONDS = 7 * 24 * 3600


def ask(label: str, key: str, *, meaning: str, several: bool = False) -> Path | None:
    """Return the chosen file, or with ``several``, a folder if more than one was uploaded."""
    key = widget_key(key)
    uploads = _listed(st.file_uploader(label, key=f"{key}-upload", help=meaning, accept_multiple_files=several))
    typed = ""
    if state.paths_allowed():
        hint = f"…or the path of a file{' or folder' * several} on this computer"
        typed = st.text_input(f"{label}: path", key=f"{key}-path", placeholder=hint, label_visibility="collapsed")
    if uploads:
        folder = _keep(uploads)
        return folder if len(uploads) > 1 else folder / _file_name(uploads[0])
    return typed_path(typed) if typed.strip() else None


def typed_path(typed: str) -> Path:
    """Return a typed path without Windows' quotation marks. ``Path.expanduser`` would raise on a mistyped "~"."""
    return Path(os.path.expanduser(typed.strip().strip("\"'"))).absolute()  # noqa: PTH111


def uploads_folder() -> Path:
    return state.workspace().root / "cache" / "uploads"


def for_spec(path: Path) -> str:
    """Return how a study's spec names a file. Its relative paths start at the uploads."""
    return str(path) if state.paths_allowed() else path.relative_to(uploads_folder()).as_posix()


def check_confined(value: object) -> None:
    """Refuse a spec in which any text could lead out of the uploads, unless the visitor may name paths."""
    if isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            check_confined(inner)
    elif isinstance(value, str) and not state.paths_allowed():
        path = PureWindowsPath(value)  # which knows both kinds of slash
        if path.anchor or ".." in path.parts:
            raise InputError(f'"{value}" looks like a path on the server, which cannot be named here.')


def taken(*keys: str, once: Callable[[], bool] = lambda: True) -> None:
    """Empty these file widgets ``once`` the work on their files has succeeded, unless they hold others by then."""
    for key in keys:
        st.session_state[f"{key} in use"] = _contents(widget_key(key)), once


def widget_key(key: str) -> str:
    """Return the key that a file widget has now. Only a new key empties one."""
    emptied = st.session_state.get(f"{key} emptied", 0)
    contents, succeeded = st.session_state.get(f"{key} in use", (None, None))
    if succeeded and succeeded():
        del st.session_state[f"{key} in use"]
        emptied += contents == _contents(f"{key}-{emptied}")
        st.session_state[f"{key} emptied"] = emptied
    return f"{key}-{emptied}"


def ask_encoding(key: str, label: str = "Encoding", first: str = ENCODINGS[0]) -> str:
    meaning = "How the text was saved. Leave it unless a message says that the file is not UTF-8."
    options = list(dict.fromkeys([first, *ENCODINGS]))
    return st.selectbox(label, options, key=f"{key}-encoding", help=meaning, accept_new_options=True)


def _listed(chosen: UploadedFile | list[UploadedFile] | None) -> list[UploadedFile]:
    return chosen if isinstance(chosen, list) else [chosen] if chosen else []


def _contents(key: str) -> tuple[list[str], str]:
    """Return the ids of a file widget's uploads, and its typed path."""
    uploads = _listed(st.session_state.get(f"{key}-upload"))
    return [upload.file_id for upload in uploads], st.session_state.get(f"{key}-path", "")


def _keep(uploads: Sequence[UploadedFile]) -> Path:
    """Put uploads into the cache, where a job can read them after this visit has ended."""
    if len({_file_name(upload) for upload in uploads}) < len(uploads):
        raise InputError("Two of the files have the same name. Rename one.")
    root = uploads_folder()
    folder = root / hashlib.sha256("".join(upload.file_id for upload in uploads).encode()).hexdigest()[:16]
    named = _folder_name(uploads)
    if not folder.exists():
        for old in root.glob("*"):
            with contextlib.suppress(OSError):
                if time.time() - old.stat().st_mtime > _KEPT_SECONDS:
                    shutil.rmtree(old)
        sharing.check_room(state.workspace(), sum(upload.size for upload in uploads))
        with aside(folder) as draft:
            (draft / named).mkdir(parents=True)
            for upload in uploads:
                (draft / named / _file_name(upload)).write_bytes(upload.getbuffer())
    return folder / named


def _folder_name(uploads: Sequence[UploadedFile]) -> str:
    """Name several files by how all their names start or end, as quc for 41MATquc.SFM and 42MRKquc.SFM."""
    stems = [_file_name(upload).partition(".")[0] for upload in uploads]
    start, end = os.path.commonprefix(stems), os.path.commonprefix([stem[::-1] for stem in stems])[::-1]  # noqa: RUF071
    shared = max((part.strip("0123456789-_ ") for part in (start, end)), key=len)
    return shared if len(shared) > 1 else stems[0]


def _file_name(upload: UploadedFile) -> str:
    return re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", upload.name).strip(". ")[-100:] or "upload"
