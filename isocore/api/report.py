"""A check as one HTML file that needs nothing else, not even a network."""

import platform
import shlex
from importlib.metadata import version
from itertools import compress

from isocore.core.display.numbers import show
from isocore.core.display.wording import with_flags
from isocore.core.version import __version__
from isocore.diagnosis.result import COLUMNS, CheckResult, Diagnosis
from isocore.io.assets import ASSETS
from isocore.studies.vulic.published import table_2_rows

_LIBRARIES = ("numpy", "scipy", "numba", "plotly")


def html_report(result: CheckResult) -> bytes:
    import jinja2
    from plotly.offline import get_plotlyjs

    template = jinja2.Template(
        (ASSETS / "report.html").read_text(encoding="utf-8"), autoescape=True, undefined=jinja2.StrictUndefined
    )
    versions = {"isocore": __version__, "Python": platform.python_version()} | {
        name: version(name) for name in _LIBRARIES
    }
    filled = [any(pair.scores()[key] is not None for pair in result.pairs) or key == "verdict" for key in COLUMNS]
    return template.render(
        result=result,
        columns=list(compress(COLUMNS.values(), filled)),
        rows=[compress(row, filled) for row in result.shown_rows()],
        figures=_figures,
        table_2_header=table_2_rows()[0],
        table_2_rows=[row.values() for row in table_2_rows()],
        show=show,
        with_flags=with_flags,
        versions=versions,
        command=shlex.join(result.command),
        plotly=get_plotlyjs(),
    ).encode(errors="backslashreplace")


def _figures(diagnosis: Diagnosis) -> list[tuple[str, str]]:
    from isocore.plots.diagnosis import illustrate

    options = {"full_html": False, "include_plotlyjs": False, "config": {"displaylogo": False}}
    return [
        (figure.update_layout(template="plotly_white").to_html(**options), reading)
        for figure, reading in illustrate(diagnosis).values()
    ]
