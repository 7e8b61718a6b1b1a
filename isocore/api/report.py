"""A check or a what-if as one HTML file that needs nothing else, not even a network."""

import platform
import shlex
from importlib.metadata import version
from itertools import compress
from typing import TYPE_CHECKING, Any

from isocore.core.display.numbers import show
from isocore.core.display.wording import with_flags
from isocore.core.version import __version__
from isocore.diagnosis.result import COLUMNS, CheckResult
from isocore.io.assets import ASSETS
from isocore.studies.vulic.published import table_2_rows

if TYPE_CHECKING:
    from isocore.what_if.result import WhatIfResult

_LIBRARIES = ("numpy", "scipy", "numba", "plotly")


def html_report(result: CheckResult) -> bytes:
    from isocore.plots.diagnosis import illustrate

    filled = [any(pair.scores()[key] is not None for pair in result.pairs) or key == "verdict" for key in COLUMNS]
    return _render(
        "check.html",
        f"Can {result.source} be aligned?",
        result,
        columns=list(compress(COLUMNS.values(), filled)),
        rows=[compress(row, filled) for row in result.shown_rows()],
        figures=lambda pair: [(_embedded(figure), reading) for figure, reading in illustrate(pair).values()],
        table_2_header=table_2_rows()[0],
        table_2_rows=[row.values() for row in table_2_rows()],
    )


def what_if_report(result: "WhatIfResult") -> bytes:
    from isocore.plots.studies.what_if import among_testaments, forecast, option_gains
    from isocore.what_if.result import FIXED_TEST

    return _render(
        "what-if.html",
        f'What would help "{result.name}" to align with {result.source}?',
        result,
        fixed_test=FIXED_TEST,
        curve=_embedded(forecast(result)),
        gains=result.options and _embedded(option_gains(result)),
        testaments=result.testament and _embedded(among_testaments(result)),
    )


def _render(template: str, title: str, result: "CheckResult | WhatIfResult", **values: Any) -> bytes:
    import jinja2
    from plotly.offline import get_plotlyjs

    loader = jinja2.FileSystemLoader(ASSETS / "reports")
    templates = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    versions = {"isocore": __version__, "Python": platform.python_version()}
    versions |= {name: version(name) for name in _LIBRARIES}
    values |= {"title": title, "result": result, "versions": versions, "command": shlex.join(result.command)}
    page = templates.get_template(template).render(show=show, with_flags=with_flags, plotly=get_plotlyjs(), **values)
    return page.encode(errors="backslashreplace")


def _embedded(figure: Any) -> str:
    options = {"full_html": False, "include_plotlyjs": False, "config": {"displaylogo": False}}
    return figure.update_layout(template="plotly_white").to_html(**options)
