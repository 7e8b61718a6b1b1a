"""Grouping the forms of one word without a lemmatiser, by shared stem and shared translation.

Two words with a translation in common share a start or an end, their *stem*, and what is left is their *alternation*,
such as "-o" beside "-os". A logistic function gives the chance that they are forms of one word. It rises above all with
the number of stems that show the same alternation, as inflection is more regular than derivation or chance. Groups are
then merged, the likeliest pair first, while the mean chance between their members is high enough.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import combinations, product
from math import log, sqrt, tanh
from os.path import commonprefix
from typing import NamedTuple, TypeAlias

from isocore.core.spelling import fold

_LEAST_START, _LEAST_END, _TRANSLATION_STEM = 3, 4, 4
_MOST_COMPARED = 150
_REGULAR = 5  # stems that show an alternation
_FEWEST_WORDS, _USUAL_WORDS, _MOST_WORDS = 6_000, 8_000, 25_000
_TELLING = 0.1  # the least probability of a further translation that relates two words
_LEAST_CHANCE = 0.57
# Fitted against simplemma on the Testaments in Czech, Danish, Finnish, Norwegian, Portuguese, Romanian and Ukrainian.
_WEIGHTS = {
    "constant": -2.09,
    "stems with the alternation": 0.43,
    "stems with its rarer affix": 0.22,
    "stem": 0.39,
    "longer affix": -0.24,
    "shorter affix": 0.11,
    "inflection on this side": 0.75,
    "shared probability": 0.68,
    "same translation": -0.9,
    "letters between the translations": -0.43,
    "unlike translations": 0.95,
    "vocabulary": 1.06,
}

Translations: TypeAlias = Mapping[str, Mapping[str, float]]
"""Each word's translations with their probabilities. The commonest word comes first, and its likeliest translation."""


class _Alternation(NamedTuple):
    stem: str
    affixes: tuple[str, ...]
    """Each with a hyphen where the stem stands."""


def by_stem(translations: Translations, preferred: Collection[str] = ()) -> dict[str, str]:
    """Return each word's headword: of its group's ``preferred`` members, or else of all, the most like the others.

    Where forms differ at the front, that is mostly a rare one with a clitic, so the commonest is taken.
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
            eligible = [member for member in group if member in preferred] or group
            central = max(eligible, key=lambda one: sum(chance(one, other) for other in group))
            headwords |= dict.fromkeys(group, central if fold(central)[:2] == fold(eligible[0])[:2] else eligible[0])
    return headwords


def _chances(translations: Translations) -> dict[tuple[str, str], float]:
    pairs = {pair: _alternation(*map(fold, pair)) for pair in _related(translations)}
    stems = Counter(alternation.affixes for alternation in set(pairs.values()))
    by_affix, by_side = Counter[str](), Counter[bool]()
    for affixes, count in stems.items():
        by_affix.update(dict.fromkeys(affixes, count))
        by_side[_is_suffixal(affixes)] += count * (count >= _REGULAR)
    vocabulary = log(min(max(len(translations), _FEWEST_WORDS), _MOST_WORDS) / _USUAL_WORDS)

    def chance(one: str, other: str) -> float:
        (stem, affixes), left, right = pairs[one, other], translations[one], translations[other]
        firsts = next(iter(left)), next(iter(right))
        shared = _common_start(*firsts)
        features = {
            "constant": 1,
            "stems with the alternation": log(stems[affixes]),
            "stems with its rarer affix": log(min(by_affix[affix] for affix in affixes)),
            "stem": log(len(stem)),
            "longer affix": max(map(len, affixes)) - 1,
            "shorter affix": min(map(len, affixes)) - 1,
            "inflection on this side": log((by_side[_is_suffixal(affixes)] + 1) / (max(by_side.values()) + 1)),
            "shared probability": sum(sqrt(left[target] * right[target]) for target in left if target in right),
            "same translation": firsts[0] == firsts[1],
            "letters between the translations": min(max(map(len, firsts)) - shared, 5),
            "unlike translations": shared < _TRANSLATION_STEM,
            "vocabulary": vocabulary,
        }
        return (1 + tanh(sum(_WEIGHTS[name] * value for name, value in features.items()) / 2)) / 2

    return {pair: chance(*pair) for pair in pairs}


def _related(translations: Translations) -> Iterator[tuple[str, str]]:
    """Yield the pairs of words that start or end alike, and have translations that start alike."""
    by_translation = defaultdict[str, list[tuple[str, str]]](list)
    for word, targets in translations.items():
        likely = (target for place, target in enumerate(targets) if not place or targets[target] >= _TELLING)
        for start in dict.fromkeys(fold(target)[:_TRANSLATION_STEM] for target in likely):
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


def _is_suffixal(affixes: tuple[str, ...]) -> bool:
    return all(affix.startswith("-") for affix in affixes)


def _common_start(one: str, other: str) -> int:
    return len(commonprefix([one, other]))  # noqa: RUF071 (these are no paths)
