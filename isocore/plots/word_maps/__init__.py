"""The map of the words. A script of our own draws it, since Plotly needs a graphics card for so many points."""

import html
from dataclasses import dataclass
from pathlib import Path

from isocore.atlas.agreement import Basis
from isocore.atlas.motion import Motion
from isocore.atlas.regions import find_regions
from isocore.atlas.word_map import SourceAlone, WordMap, whole_map
from isocore.core.arguments import public
from isocore.core.progress import Progress, part, silent
from isocore.evaluation.bli.result import AlignResult
from isocore.io.assets import read_assets
from isocore.io.atomic import aside
from isocore.plots.word_maps.data import of_motion, of_source_alone, of_word_map

_SCRIPTS = "words", "colours", "labels", "chart", "gestures", "graphs", "panel", "player", "search", "saving", "app"
_NOTEBOOK_HEIGHT = 680

SCRIPT = read_assets("elements.js", *(f"word-map/{name}.js" for name in _SCRIPTS))
"""One module, which defines ``mount``."""
STYLE = read_assets("word-map/style.css")


@dataclass(frozen=True, repr=False)
class MapFigure:
    """An interactive map that needs neither a server nor a network. A notebook shows it."""

    title: str
    data: str
    """JSON, for the script."""

    @classmethod
    def of(cls, drawn: WordMap | Motion | SourceAlone) -> "MapFigure":
        if isinstance(drawn, WordMap):
            return cls(*of_word_map(drawn))
        return cls(*(of_motion(drawn) if isinstance(drawn, Motion) else of_source_alone(drawn)))

    def to_html(self) -> str:
        """Return it as one whole page."""
        from jinja2 import Template

        page = Template(read_assets("word-map/page.html"), autoescape=True)
        return page.render(title=self.title, style=STYLE, script=SCRIPT, data=self.data.replace("<", "\\u003c"))

    def write_html(self, path: str | Path) -> None:
        """Save it as one file."""
        with aside(Path(path)) as draft:
            draft.write_text(self.to_html(), encoding="utf-8")

    def _repr_html_(self) -> str:
        look, page = f"width: 100%; height: {_NOTEBOOK_HEIGHT}px; border: 0", html.escape(self.to_html())
        return f'<iframe title="Word map" allow="fullscreen" style="{look}" srcdoc="{page}"></iframe>'

    def __repr__(self) -> str:
        return f"<{self.title}: show it in a notebook, or save it with write_html>"


@public
def word_map(result: AlignResult | Motion, *, by: Basis | None = None, progress: Progress = silent) -> MapFigure:
    """Up to 20,000 words of each space on one map, coloured by how well the spaces agree around them.

    It takes up to half a minute, and a minute or two more the first time, while UMAP compiles.

    Args:
        result: The result of ``isocore.align``. That of ``isocore.motion`` gives a map to be played instead.
        by: What agreement is measured by, as in ``isocore.regions``.
        progress: Called with the share of the work that is done, and what is being done.

    Returns:
        A figure that a notebook shows. It is not Plotly's, but has ``to_html`` and ``write_html`` too.

    Example:
        >>> import isocore
        >>> result = isocore.align("demo/en", "demo/es-small", lexicon="demo/en-es")
        >>> page = isocore.plots.word_map(result).to_html()
    """
    if isinstance(result, Motion):
        return MapFigure.of(result)
    regions = find_regions(result, by, part(progress, 0, 0.2))
    return MapFigure.of(whole_map(result, regions, part(progress, 0.2, 1)))
