"""Every corpus of the data folder, with its word list."""

from dataclasses import dataclass
from pathlib import Path

import isocore
from isocore import Lexicon, Space

NOVELS = {"es": "spa", "de": "deu", "hu": "hun"}
_FREQUENT_WORDS = 6_000
_LISTS = {
    "es": ("en-es/en-es.train.5000.panlex.trans", "en-es/en-es.test.2000.panlex.trans"),
    "eu": ("en-eu/en-eu.train.5000.panlex.trans", "en-eu/en-eu.test.2000.panlex.trans"),
    "gl": ("en-gl/en-gl.train.5000.gl.trans", "en-gl/en-gl.test.2000.gl.trans"),
    "ja": ("en-ja/en-ja.train.5000.wiki.trans", "en-ja/en-ja.test.2000.wiki.trans"),
    "bn": ("en-bn-ta/en-bn.train.5000.wiki.trans", "en-bn-ta/en-bn.test.2000.wiki.trans"),
    "ta": ("en-bn-ta/en-ta.train.5000.wiki.trans", "en-bn-ta/en-ta.test.2000.wiki.trans"),
}


@dataclass(frozen=True)
class Text:
    kind: str
    language: str
    path: Path
    lists: tuple[Path, ...]
    """One lexicon, or seeds and a test."""

    def __str__(self) -> str:
        return f"{self.kind} {self.language}"


def texts(data: Path) -> dict[str, Text]:
    def bible_list(code: str) -> tuple[Path, ...]:
        return (data / "bibles" / "lexicons" / f"eng-{code}.tsv.xz",)

    def document(kind: str, name: str, code: str) -> Text:
        lists = tuple(data / "lexicons" / file for file in _LISTS[code])
        return Text(kind, code, data / "documents" / f"{name}.{code}.jsonl.xz", lists)

    found = [
        Text("novels", short, data / f"corpora/novels.{short}.txt.xz", bible_list(code))
        for short, code in NOVELS.items()
    ]
    for path in sorted((data / "bibles" / "corpus").iterdir()):
        if (code := path.name[:3]) != "eng":
            found.append(Text("Bible" if code in ("spa", "luo") else "Testament", code, path, bible_list(code)))
    found += [document("Bible", "bible", code) for code in ("bn", "ta")]
    found += [document("help", "office-help", code) for code in ("es", "eu", "gl", "ja")]
    own = data / "hiligaynon"
    found.append(Text("literature", "hil", own / "text.txt.xz", (own / "en-hil.train.tsv", own / "en-hil.test.tsv")))
    return {str(text): text for text in found}


def frequent_pairs(text: Text, english: Space) -> Lexicon:
    """Return the pairs of a text's lists whose English word is among the first 6,000, without copies."""
    pairs = (pair for path in text.lists for pair in isocore.read_lexicon(path).pairs)
    frequent = set(english.words[:_FREQUENT_WORDS])
    return Lexicon(tuple((word, other) for word, other in pairs if word in frequent and word != other))
