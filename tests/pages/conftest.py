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

    def run(page, **query):
        app = AppTest.from_function(framed, args=[str(ROOT / "pages" / f"{page}.py")], default_timeout=120)
        app.query_params.update(query)
        assert not app.run().exception
        return app

    return run
