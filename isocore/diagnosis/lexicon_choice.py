"""Choosing, among lexicons, the one for a pair of spaces, or two that can be joined through a third language."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from isocore.core.lexicon import Lexicon
from isocore.core.lexicon.glosses import GlossReader, bare_item, listed
from isocore.core.space import Space
from isocore.core.spelling import fold
from isocore.diagnosis.evidence import are_one_language
from isocore.evaluation.lexicon_audit import FITTING_SHARE, fitting_pairs
from isocore.workspace.items import DEMO_PREFIX

_ONE_LANGUAGE_SHARE = 0.5  # a lexicon of two languages has many names and loans, which any one language has too
_NATIVE_WORDS = 50_000  # further down, a vocabulary holds the frequent words of other languages


@dataclass(frozen=True)
class JoinedLexicon(Lexicon):
    """The pairs of words that two lexicons, its ``parts``, give for the same word of a third language."""

    parts: tuple[Lexicon, ...] = field(default=(), repr=False)


def fitting_lexicon(lexicons: Sequence[Lexicon], source: Space, target: Space) -> Lexicon | None:
    """Return the lexicon with the most usable pairs in either direction, or if none fits, the best join of two."""

    if lexicons and are_one_language(source, target):
        return _best(lexicons, source.head(_NATIVE_WORDS), target.head(_NATIVE_WORDS), _ONE_LANGUAGE_SHARE)
    return _best(lexicons, source, target) or _best(list(_joins(lexicons, source, target)), source, target)


def fitting_stored_lexicon(lexicons: Sequence[Lexicon], source: Space, target: Space) -> Lexicon | None:
    """Return ``fitting_lexicon`` of the user's own, else of all."""
    users = [lexicon for lexicon in lexicons if not lexicon.name.startswith(DEMO_PREFIX)]
    return fitting_lexicon(users, source, target) or fitting_lexicon(lexicons, source, target)


def _best(lexicons: Sequence[Lexicon], source: Space, target: Space, share: float = FITTING_SHARE) -> Lexicon | None:
    fits = {lexicon: fitting_pairs(lexicon, source, target, share) for lexicon in lexicons}
    return max(filter(fits.__getitem__, lexicons), key=fits.__getitem__, default=None)


def _joins(lexicons: Sequence[Lexicon], source: Space, target: Space) -> Iterator[Lexicon]:
    """Yield a join of every two lexicons that lead from one language into the source's and into the target's."""
    for (first, into_source), (second, into_target) in product(_into(source, lexicons), _into(target, lexicons)):
        shared = [word for word in into_source if word in into_target]
        if first is not second and len(shared) > FITTING_SHARE * min(len(into_source), len(into_target)):
            pairs = dict.fromkeys(pair for word in shared for pair in product(into_source[word], into_target[word]))
            name = f"{first.name} joined with {second.name}"
            yield JoinedLexicon(tuple(pairs), name, notes=(*first.notes, *second.notes), parts=(first, second))


def _into(space: Space, lexicons: Sequence[Lexicon]) -> Iterator[tuple[Lexicon, dict[str, list[str]]]]:
    """Yield each lexicon that has a column in the space's language, as a dict from the other column into that one.

    Words that are their own translation are left out: they are names, which would join any two lexicons.
    """
    reader = GlossReader(space)
    for lexicon in lexicons:
        for pairs in (lexicon.pairs, lexicon.swapped().pairs):
            translations: dict[str, list[str]] = {}
            for left, right in pairs:
                pivots = [left] if left.isalpha() else map(bare_item, listed(left) or [left])
                for word, translation in product(pivots, reader.words(right)):
                    if fold(word) != fold(translation):
                        translations.setdefault(fold(word), []).append(translation)
            found = sum(any(space.find(word) is not None for word in words) for words in translations.values())
            if found > FITTING_SHARE * min(len(translations), len(space)):
                yield lexicon, translations
