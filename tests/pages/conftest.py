import shutil

import pytest
from streamlit.testing.v1 import AppTest

from tests.support import ROOT

# AppTest runs a script, and finds pages beside it; app.py is an ASGI module.
ENTRY = "from app import main\n\nmain()\n"


@pytest.fixture
def open_page(tmp_path):
    shutil.copytree(ROOT / "pages", tmp_path / "pages")
    (tmp_path / "entry.py").write_text(ENTRY, encoding="utf-8")

    def run(page, **query):
        app = AppTest.from_file(str(tmp_path / "entry.py"), default_timeout=120)
        app.query_params.update(query)
        app.switch_page(f"pages/{page}.py").run()
        assert not app.exception
        return app

    return run
