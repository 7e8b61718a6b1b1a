"""Auditing a lexicon against two spaces: its usable pairs, and why the others are not."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from isocore.core.display.finding import Finding
from isocore.core.lexicon import Lexicon, Resolved
from isocore.core.lexicon.glosses import listed
from isocore.core.space import Space
from isocore.core.spelling import bare, fold
from isocore.core.spelling.vocabularies import Affixes
from isocore.evaluation.bli.scores import THIN_BIN

FITTING_SHARE = 0.15
"""Any two vocabularies share some names and loan words, so fewer words in common show nothing."""

_NOTABLE_SHARE = 0.1
_MOSTLY_MISSING = 0.6
_LEAST_MISSING = 10
_TELLING_RATIO = 3  # how much more common a letter is in the missing words than in the space, to be named
_COMMON_LETTER = 0.01
_SAMPLED_WORDS = 20_000
_SENTENCE_ENDS = tuple(".?!。？！।؟")


@dataclass(frozen=True)
class Audit:
    name: str
    lines: int
    usable: int
    source_words: int
    """Distinct source words with a usable translation."""
    dropped: dict[str, int]
    identical: int
    case_doubles: int
    findings: tuple[Finding, ...]

    def counts(self) -> dict[str, Any]:
        """Return the numbers by their titles."""
        dropped = {f"Dropped: {reason}": count for reason, count in self.dropped.items()}
        return {
            "Pairs read": self.lines,
            "Usable pairs": self.usable,
            "Usable source words": self.source_words,
            **dropped,
            "Spelled alike": self.identical,
            "Doubles in another letter case": self.case_doubles,
        }


def seems_swapped(lexicon: Lexicon, source: Space, target: Space) -> bool:
    """Say whether twice as much of the lexicon fits the other way round."""
    return _the_better_way(lexicon, source, target)[0]


def _the_better_way(lexicon: Lexicon, source: Space, target: Space) -> tuple[bool, Resolved]:
    """Return whether the lexicon seems swapped, and its pairs the right way round."""
    resolved = lexicon.resolve(source, target)
    needed = 2 * len(resolved.pairs)
    if len(resolved.pairs) + sum(resolved.dropped.values()) <= needed:
        return False, resolved
    turned = lexicon.swapped().resolve(source, target)
    return (True, turned) if len(turned.pairs) > needed else (False, resolved)


def oriented(lexicon: Lexicon, source: Space, target: Space) -> Lexicon:
    return lexicon.swapped() if seems_swapped(lexicon, source, target) else lexicon


def fitting_pairs(lexicon: Lexicon, source: Space, target: Space, share: float = FITTING_SHARE) -> int:
    """Count a lexicon's usable pairs, or return 0 if they are so few that it is for other languages."""
    _, resolved = _the_better_way(lexicon, source, target)
    least = share * min(resolved.source_words, len(source), len(target))
    return len(resolved.pairs) if len(set(resolved.pairs.source.tolist())) > least else 0


def audit(lexicon: Lexicon, source: Space, target: Space) -> Audit:
    """Count a lexicon's usable pairs, and find its faults. A gloss counts as the pairs of words that it stands for."""
    sentences = sentence_finding(lexicon, source, target)
    lexicon = lexicon.in_words(source, target)
    resolved, name = lexicon.resolve(source, target), lexicon.name
    pairs, words = resolved.pairs, len(np.unique(resolved.pairs.source))
    identical = sum(
        fold(source.words[a]) == fold(target.words[b]) for a, b in zip(pairs.source, pairs.target, strict=True)
    )
    doubles = len(set(lexicon.pairs)) - len({(fold(left), fold(right)) for left, right in lexicon.pairs})

    findings = [sentences] if sentences else []
    if resolved.dropped:
        reasons = "; ".join(f"{reason}: {count:,}" for reason, count in resolved.dropped.items())
        findings.append(
            Finding("dropped-pairs", f"{name}: {len(pairs):,} of {len(lexicon):,} pairs are usable ({reasons}).")
        )
    if words < THIN_BIN:
        findings.append(
            Finding("too-few-pairs", f"{name} has only {words} usable source words. A score needs {THIN_BIN}.")
        )
    if _NOTABLE_SHARE * len(pairs) < identical < (1 - _NOTABLE_SHARE) * len(pairs):
        text = f"{name}: {identical:,} of the {len(pairs):,} usable pairs are the same string twice, often names."
        findings.append(Finding("identical-strings", text))
    if doubles > _NOTABLE_SHARE * len(lexicon):
        text = f"{name}: {doubles:,} pairs repeat another in a different letter case, so it is smaller than it looks."
        findings.append(Finding("case-doubles", text))
    for column, space in enumerate(() if sentences else (source, target)):
        findings += _spelling(name, [pair[column] for pair in lexicon.pairs], space)
    return Audit(name, len(lexicon), len(pairs), words, resolved.dropped, identical, doubles, tuple(findings))


def sentence_finding(lexicon: Lexicon, source: Space, target: Space) -> Finding | None:
    """Say so if most pairs are two sentences, unless the spaces have such sentences as their rows."""

    def is_sentence(text: str, space: Space) -> bool:
        phrase = " " in text or not text.isascii()  # some scripts have no spaces
        ended = phrase and text.endswith(_SENTENCE_ENDS)
        return (ended or (" " in text and not listed(text))) and space.find(text) is None

    sample = lexicon.pairs[:: len(lexicon) // _SAMPLED_WORDS + 1]
    found = [left for left, right in sample if is_sentence(left, source) and is_sentence(right, target)]
    if 2 * len(found) <= len(sample):
        return None
    text = f'{lexicon.name} holds sentences, such as "{found[0][:80]}", and a word list is needed here.'
    return Finding("sentences", f"{text} To draft a dictionary from sentences, give them as `documents`.")


def affix_finding(space: Space, wanted: Sequence[str]) -> Finding | None:
    """Say so if the space's words carry affixes that the ``wanted`` words do not."""
    if not (affixes := Affixes.of(space.words)) or Affixes.of(wanted):
        return None
    example = next(word for word in space.words if affixes.dropped_from(word) != word)
    text = f'Most words of {space.name} have {affixes}, as in "{example}". To match them, use `drop_affixes=True`.'
    return Finding("shared-affix", text)


def _spelling(name: str, column: Sequence[str], space: Space) -> Iterator[Finding]:
    """Explain why most of one column is missing from its space, where the letters give it away."""
    words = list(dict.fromkeys(map(fold, column)))
    missing = [word for word in words if space.find(word) is None]
    if len(missing) < max(_MOSTLY_MISSING * len(words), _LEAST_MISSING):
        return
    known = [fold(word) for word in space.words[:_SAMPLED_WORDS]]
    opening = (
        f"{name}: {len(missing):,} of {len(words):,} words, such as {', '.join(missing[:3])}, are not in {space.name}."
    )
    unmarked = {bare(word): word for word in reversed(known)}
    near = [(word, unmarked[plain]) for word in missing if (plain := bare(word)) and plain in unmarked]
    here, there = _telling_letters(missing, known), _telling_letters(known, missing)
    if affixed := affix_finding(space, missing):
        yield Finding(affixed.code, f"{opening} {affixed.text}")
        return
    if len(near) > _NOTABLE_SHARE * len(missing):
        cause = (
            f'{len(near):,} differ from a word there only in accents or marks, as "{near[0][0]}" from "{near[0][1]}".'
        )
    elif sum(" " in word for word in missing) > len(missing) / 2:
        cause = "Most are phrases, and the space has single words."
    elif here or there:
        uses = [
            f"{owner} makes far more use of {letters}"
            for owner, letters in (("the lexicon", here), ("the space", there))
            if letters
        ]
        cause = f"They seem to be spelled differently, or to be another language: {'; '.join(uses)}."
    else:
        yield Finding("missing-words", f"{opening} The space may be small, or from another kind of text.")
        return
    yield Finding("spelling-mismatch", f"{opening} {cause}")


def _telling_letters(words: Sequence[str], others: Sequence[str]) -> str:
    """Return the common letters of ``words`` that ``others`` seldom use."""
    letters, theirs = Counter("".join(words)), Counter("".join(others))
    shares = ((letter, count / letters.total()) for letter, count in letters.most_common() if letter.isalpha())
    floor = {letter: _TELLING_RATIO * theirs[letter] / max(theirs.total(), 1) for letter in letters}
    return ", ".join([letter for letter, share in shares if share > max(floor[letter], _COMMON_LETTER)][:6])
