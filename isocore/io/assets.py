"""Where the app and its data are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent

APP = _ROOT / "app.py"
ASSETS = _ROOT / "assets"


def read_assets(*names: str) -> str:
    """Return the text of some files, one after the other. Scripts that are joined so need no build step."""
    return "\n".join((ASSETS / name).read_text(encoding="utf-8") for name in names)
