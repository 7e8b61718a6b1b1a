"""A draft's entries gathered under their headwords, in alphabetical order."""

from collections import defaultdict
from dataclasses import dataclass

from isocore.core.spelling import bare
from isocore.drafting.entries import DraftEntry, Entries
from isocore.drafting.examples import Marked

LIKELY = 0.3
"""The least probability of a proposal that is given, by default."""


@dataclass(frozen=True)
class Sense:
    gloss: str
    forms: tuple[str, ...]
    """Those of the headword that have this translation."""
    probability: float | None
    """Of a proposal. The user's own entry has none."""
    example: tuple[Marked, Marked] | None


@dataclass(frozen=True)
class Article:
    headword: str
    kind: str
    senses: tuple[Sense, ...]
    forms: tuple[str, ...]
    """The other forms that are listed under the headword."""

    @property
    def initial(self) -> str:
        return first.upper() if (first := bare(self.headword)[:1]).isalpha() else "#"


@dataclass(frozen=True)
class Edition:
    codes: tuple[str, str]
    least_probability: float
    articles: list[Article]


def articles(entries: Entries, least: float) -> list[Article]:
    """Return an article for each headword, in alphabetical order.

    The user's own senses come first, and then the surest. A number gets no proposal.
    """
    found = defaultdict[str, dict[str, list[DraftEntry]]](dict)
    likely = (entry for entry in entries if entry.status != "rejected" and entry.probability >= least)
    kept = (entry for entry in likely if entry.status != "proposed" or not entry.source.isdigit())
    for entry in sorted(kept, key=lambda entry: (entry.status == "proposed", -entry.probability)):
        headword = entries.headword(entry.source)
        if entries.answers.verdicts.get((headword, entry.target)) != "rejected" or entry.status != "proposed":
            found[headword].setdefault(entry.target, []).append(entry)
    listed = (_article(headword, list(senses.values()), entries) for headword, senses in found.items())
    return sorted(listed, key=lambda article: (article.initial, bare(article.headword), article.headword))


def _article(headword: str, by_translation: list[list[DraftEntry]], entries: Entries) -> Article:
    senses = tuple(_sense(same, entries) for same in by_translation)
    forms = dict.fromkeys(entry.source for same in by_translation for entry in same if entry.source != headword)
    return Article(headword, entries.headwords.kind(headword), senses, tuple(forms))


def _sense(same: list[DraftEntry], entries: Entries) -> Sense:
    """Merge the entries of one headword and one translation.

    A proposal for another form is left out of a sense that the user has given, which would vouch for it.
    """
    first = same[0]
    same = [entry for entry in same if (entry.status == "proposed") == (first.status == "proposed")]
    example = next(filter(None, (entries.examples.find(entry.source, entry.target) for entry in same)), None)
    probability = first.probability if first.status == "proposed" else None
    return Sense(first.target, tuple(entry.source for entry in same), probability, example)
