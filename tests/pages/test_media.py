import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import PurePosixPath

import pytest
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.media_file_storage import MediaFileStorageError
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage

from isocore.ui.shell import media


def test_a_button_and_its_file_outlast_reruns_and_are_freed_later(monkeypatch):
    monkeypatch.setattr(media, "_HELD_SECONDS", 0)
    manager = MediaFileManager(MemoryMediaFileStorage("/media"))

    def rerun_twice():
        for _ in range(2):
            manager.clear_session_refs()
            manager.remove_orphaned_files()

    async def visit():
        media.hold_downloads(manager, asyncio.get_running_loop())
        button = manager.add_deferred(lambda: b"sun,sol", None, "a place", "answers.csv")
        rerun_twice()
        file = PurePosixPath(manager.execute_deferred(button)).name
        rerun_twice()
        assert manager.read_file(file).content == b"sun,sol"

        for _ in range(3):  # the turns of the loop in which a timer is set and runs out
            await asyncio.sleep(0)
        rerun_twice()
        assert manager.read_file(file) is None
        with pytest.raises(MediaFileStorageError):
            manager.execute_deferred(button)

    # Playwright, in the browser tests, leaves a loop running in the main thread.
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, visit()).result()
