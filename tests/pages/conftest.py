import pytest
from streamlit.testing.v1 import AppTest

from tests.support import ROOT


def framed(path):
    """One page in the app's frame. Navigation is left to the browser tests."""
    import runpy

    from isocore.ui.shell.frame import frame

    with frame():
        runpy.run_path(path)


@pytest.fixture
def open_page(monkeypatch):
    monkeypatch.setattr("streamlit.page_link", lambda page, **_: (ROOT / page).stat())
    # Each run would read every installed package's metadata, in search of components. The app has only its own.
    monkeypatch.setattr("streamlit.components.v2.manifest_scanner.scan_component_manifests", list)

    def run(page, **query):
        app = AppTest.from_function(framed, args=[str(ROOT / "pages" / f"{page}.py")], default_timeout=120)
        app.query_params.update(query)
        assert not app.run().exception
        return app

    return run
