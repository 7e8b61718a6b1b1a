import os
import tempfile
from functools import cache
from pathlib import Path

import pytest

import isocore
from isocore.io.models import hub
from tests import windows
from tests.mirror import serve_files
from tests.support import ROOT, unavailable


def pytest_configure(config):
    """Doctests and shared fixtures keep out of the real workspace too."""
    home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(home.cleanup)
    os.environ["ISOCORE_HOME"] = home.name


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    """No test touches the real workspace."""
    monkeypatch.setenv("ISOCORE_HOME", str(tmp_path / "home"))
    return isocore.Workspace()


@pytest.fixture(autouse=True)
def windows_rule():
    """A breach fails the test even if the code swallows the error, as a clean-up does."""
    windows.watched[:] = [os.path.realpath(tempfile.gettempdir())]
    yield
    found, windows.breaches[:], windows.watched[:] = windows.breaches[:], [], []
    assert not found, "deleted or replaced while open or mapped"


@pytest.fixture(scope="session")
def data():
    """The real vectors, corpora and lexicons, which are too large or not ours to ship."""
    folder = Path(os.environ.get("ISOCORE_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        unavailable("the real data is absent; ISOCORE_DATA names its folder")
    return folder


@pytest.fixture(scope="session")
def real_space(data):
    return cache(lambda name: isocore.read_space(data / f"{name}.vec.xz"))


@pytest.fixture
def mirror(monkeypatch):
    """A stand-in for the publisher's server, on loopback."""
    with serve_files() as server:
        monkeypatch.setenv("ISOCORE_MIRROR", server.address)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


@pytest.fixture(scope="session")
def model():
    """The folder of a model from Hugging Face, by name."""

    @cache
    def bring(name):
        try:
            return hub.download(name, lambda *_: None)
        except isocore.IsocoreError as error:
            unavailable(str(error))

    return bring
