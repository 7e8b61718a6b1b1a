"""A dictionary to read or print: one HTML file with no script, in any writing system and direction."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

from isocore.drafting.export.articles import Edition
from isocore.io.assets import ASSETS


def to_html(edition: Edition, title: str) -> bytes:
    import jinja2

    source = (ASSETS / "dictionary.html").read_text(encoding="utf-8")
    template = jinja2.Template(source, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    headwords = (article.headword for article in edition.articles)
    glosses = (sense.gloss for article in edition.articles for sense in article.senses)
    page = template.render(title=title, edition=edition, directions=(_direction(headwords), _direction(glosses)))
    return page.encode(errors="replace")


def _direction(words: Iterable[str]) -> str:
    classes = Counter(map(unicodedata.bidirectional, "".join(words)))
    return "rtl" if classes["R"] + classes["AL"] > classes["L"] else "ltr"
