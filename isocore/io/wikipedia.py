"""The articles of a Wikipedia XML dump, in any language, as plain text."""

import re
from collections.abc import Iterator

from isocore.io.streams import Stream

_ARTICLES, _FILES, _CATEGORIES = "0", ("6", "-2"), "14"
_ENGLISH = {"file": "6", "image": "6", "media": "-2", "category": _CATEGORIES}  # these work in every language
# An old name of the files' namespace (Imagen, Bild) is not listed in the dump, so a file is known by its ending too.
_FILE_NAME = re.compile(r"\.(jpe?g|png|gif|svg|tiff?|webp|webm|og[agv]|pdf|mp3|wav|mid)\s*$", re.IGNORECASE)
# One word (thumb, derecha), a size (30 px, upright 1.2), or alt=…
_OPTION = re.compile(r"\s*([^\s\[]*|[\dx]+ \w{1,3}|\w+ [\d.]+(?<=\.\d))\s*|\s*\w+\s*=.*", re.DOTALL)
_INNERMOST_LINK = re.compile(r"\[\[([^\[\]]*)\]\]")
# A gallery lists files, and its kin hold code. A switch such as __NOTOC__ has a name in each language.
_NO_TEXT = re.compile(r"(?is)<(gallery|imagemap|timeline|score|mapframe)\b[^>]*(?<!/)>.*?</\1\s*>")
_SWITCH = re.compile(r"__(?:[^\W_a-z]+(?:_[^\W_a-z]+)*|(?i:notoc|toc|forcetoc|noeditsection))__")
_DEEPEST = 3


def articles(stream: Stream) -> Iterator[tuple[str, str]]:
    """Yield each article's title and last text. The dump marks its redirects, and lists its namespaces."""
    from gensim.corpora.wikicorpus import filter_wiki

    namespaces, markup = dict(_ENGLISH), ""
    for element in stream.elements("namespace", "revision", "page"):  # a page's whole history can be gigabytes
        if element.tag == "namespace" and element.text:
            namespaces[element.text.lower()] = element.get("key", "")
        elif element.tag == "revision":
            markup = element.findtext("text", "")
        elif element.tag == "page":
            if markup and element.findtext("ns", _ARTICLES) == _ARTICLES and element.find("redirect") is None:
                markup = _SWITCH.sub("", _NO_TEXT.sub("\n", markup))
                yield element.findtext("title", ""), filter_wiki(_without_links(markup, namespaces))
            markup = ""


def _without_links(markup: str, namespaces: dict[str, str]) -> str:
    """Leave of each link what a reader sees: its label, a picture's caption, and nothing of a category."""

    def seen(link: re.Match[str]) -> str:
        page, *parts = link[1].split("|")
        prefix, colon, title = page.lstrip(": ").partition(":")
        key = namespaces.get(prefix.strip().replace("_", " ").lower()) if colon else None
        if key in _FILES or (colon and _FILE_NAME.search(title)):
            return " " + next((part for part in reversed(parts) if not _OPTION.fullmatch(part)), "") + "\n"
        if key == _CATEGORIES or (not parts and re.match(r"[a-z]{2,3}(-[a-z]+)*:\S", page)):  # or another language's
            return ""
        return parts[-1] if parts else title if key else page

    for _ in range(_DEEPEST):
        markup = _INNERMOST_LINK.sub(seen, markup)
    return markup
