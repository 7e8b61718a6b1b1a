"""Keeping a download for as long as a browser may need to ask for it.

Whenever any visitor's script or fragment ends, Streamlit sweeps away what no session refers to. Nothing refers to a
file that was made on demand, so it goes at the second sweep, and a progress bar sweeps more than once a second. A
button's own callable is let go when a rerun starts, although the browser shows that button until it is replaced.
Here a stand-in session refers to both for a while. Streamlit has no option for this.
"""

import asyncio
from pathlib import PurePosixPath
from uuid import uuid4

from streamlit.runtime.media_file_manager import MediaFileManager, _get_session_id

_HELD_SECONDS = 60


def hold_downloads(manager: MediaFileManager, loop: asyncio.AbstractEventLoop) -> None:
    make_file, let_go = manager.execute_deferred, manager.clear_session_refs
    files_of = manager._files_by_session_and_coord

    def hold(files: dict[str, str]) -> None:
        with manager._lock:
            files_of[stand_in := uuid4().hex] = files
        loop.call_soon_threadsafe(loop.call_later, _HELD_SECONDS, let_go, stand_in)

    def execute_deferred(file_id: str) -> str:
        address = make_file(file_id)
        hold({address: PurePosixPath(address).stem})
        return address

    def clear_session_refs(session_id: str | None = None) -> None:
        if files := files_of.get(session_id or _get_session_id()):
            hold(files)
        let_go(session_id)

    manager.execute_deferred = execute_deferred  # type: ignore[method-assign]
    manager.clear_session_refs = clear_session_refs  # type: ignore[method-assign]
