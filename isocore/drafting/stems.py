"""Grouping the forms of one word without a lemmatiser, by shared stem and shared translation.

Two words with a translation in common share a start or an end, their *stem*, and what is left is their *alternation*,
such as "-o" beside "-os". A logistic function gives the chance that they are forms of one word. It rises above all with
the number of stems that show the same alternation, as inflection is more regular than derivation or chance. Groups are
then merged, the likeliest pair first, while the mean chance between their members is high enough.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from isocore.core.spelling import fold

_LEAST_START, _LEAST_END, _TRANSLATION_STEM = 3, 4, 4
_MOST_COMPARED = 150
_REGULAR = 5  # stems that show an alternation
_USUAL_WORDS, _MOST_WORDS = 8_000, 25_000
_LEAST_CHANCE = 0.6
# Fitted against simplemma on the Testaments in Czech, Danish, Finnish, Norwegian, Portuguese, Romanian and Ukrainian.
_WEIGHTS = {
    "constant": -2.25,
    "stems with the alternation": 0.38,
    "stems with its rarer affix": 0.28,
    "stem": 0.19,
    "longer affix": -0.2,
    "inflection on this side": 0.4,
    "translations differ": -0.17,
    "vocabulary": 1.8,
}


class _Alternation(NamedTuple):
    stem: str
    affixes: tuple[str, ...]
    """Each with a hyphen where the stem stands."""

    @property
    def is_suffixal(self) -> bool:
        return self.affixes[0].startswith("-")


def by_stem(translations: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """Return each word's headword: the member of its group that is most like the others, or in a tie the first.

    ``translations`` has the likely ones of each word, the commonest word first.
    """
    chances = _chances(translations)

    def chance(one: str, other: str) -> float:
        return chances.get((one, other)) or chances.get((other, one), 0)

    groups, ranks = {word: [word] for word in translations}, {word: rank for rank, word in enumerate(translations)}
    for one, other in sorted((pair for pair in chances if chances[pair] >= _LEAST_CHANCE), key=lambda p: -chances[p]):
        between = [chance(*pair) for pair in product(groups[one], groups[other])]
        if groups[one] is not groups[other] and sum(between) >= _LEAST_CHANCE * len(between):
            merged = sorted(groups[one] + groups[other], key=ranks.__getitem__)
            groups |= dict.fromkeys(merged, merged)
    headwords: dict[str, str] = {}
    for word, group in groups.items():
        if word == group[0]:
            headwords |= dict.fromkeys(group, max(group, key=lambda one: sum(chance(one, other) for other in group)))
    return headwords


def _chances(translations: Mapping[str, Sequence[str]]) -> dict[tuple[str, str], float]:
    pairs = {pair: _alternation(*map(fold, pair)) for pair in _related(translations)}
    stems = Counter(alternation.affixes for alternation in set(pairs.values()))
    by_affix, by_side = Counter[str](), Counter[bool]()
    for affixes, count in stems.items():
        by_affix.update(dict.fromkeys(affixes, count))
        by_side[affixes[0].startswith("-")] += count * (count >= _REGULAR)
    table = [
        (
            stems[found.affixes],
            min(by_affix[affix] for affix in found.affixes),
            len(found.stem),
            (by_side[found.is_suffixal] + 1) / (max(by_side.values()) + 1),
            max(map(len, found.affixes)) - 1,
            _letters_apart(translations[one][0], translations[other][0]),
        )
        for (one, other), found in pairs.items()
    ]
    alternation, affix, stem, side, longer, apart = np.reshape(table, (-1, 6)).T
    features = {
        "constant": 1,
        "stems with the alternation": np.log(alternation),
        "stems with its rarer affix": np.log(affix),
        "stem": np.log(stem),
        "longer affix": longer,
        "inflection on this side": np.log(side),
        "translations differ": np.minimum(apart, 5),
        "vocabulary": np.log(np.clip(len(translations), _USUAL_WORDS, _MOST_WORDS) / _USUAL_WORDS),
    }
    logits = sum((weight * features[name] for name, weight in _WEIGHTS.items()), np.zeros(len(pairs)))
    return dict(zip(pairs, (1 / (1 + np.exp(-logits))).tolist(), strict=True))


def _related(translations: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, str]]:
    """Yield the pairs of words that start or end alike, and have translations that start alike."""
    by_translation = defaultdict[str, list[tuple[str, str]]](list)
    for word, targets in translations.items():
        for start in dict.fromkeys(fold(target)[:_TRANSLATION_STEM] for target in targets):
            by_translation[start].append((word, fold(word)))
    for words in by_translation.values():
        for (one, left), (other, right) in combinations(words[:_MOST_COMPARED], 2):
            if left and (left[:_LEAST_START] == right[:_LEAST_START] or left[-_LEAST_END:] == right[-_LEAST_END:]):
                yield one, other


def _alternation(one: str, other: str) -> _Alternation:
    """Split two words at their common start or their common end, whichever is longer.

    >>> _alternation("casa", "casas"), _alternation("muntu", "bantu").affixes
    (_Alternation(stem='casa', affixes=('-', '-s')), ('ba-', 'mu-'))
    """
    start, end = _common_start(one, other), _common_start(one[::-1], other[::-1])
    if start >= end:
        return _Alternation(one[:start], tuple(sorted(f"-{word[start:]}" for word in (one, other))))
    return _Alternation(one[-end:], tuple(sorted(f"{word[:-end]}-" for word in (one, other))))


def _letters_apart(one: str, other: str) -> int:
    return max(len(one), len(other)) - _common_start(one, other)


def _common_start(one: str, other: str) -> int:
    return len(commonprefix([one, other]))  # noqa: RUF071 (these are no paths)
