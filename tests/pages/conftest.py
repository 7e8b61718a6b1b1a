import pytest
from streamlit.testing.v1 import AppTest

from isocore.jobs import Job, jobs_in
from tests.support import ROOT, rotated_pair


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


@pytest.fixture
def pair(workspace):
    source, target, lexicon = rotated_pair(noise=0.6)
    workspace.add_space(source), workspace.add_space(target), workspace.add_lexicon(lexicon)
    yield {"source": "left", "target": "right"}
    for job, _ in jobs_in(workspace):
        job.cancel()


@pytest.fixture
def held_jobs(monkeypatch):
    """Jobs get no process, and wait for ``run_held_jobs``. So a test sees the page both before and after."""
    monkeypatch.setattr(Job, "launch", lambda job: None)
