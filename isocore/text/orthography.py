"""Which marks a text uses as letters: the hyphen of pag-asa, the colon of ka:nis, the glottal stop of ka'."""

from collections import Counter
from dataclasses import dataclass, field

import regex

from isocore.core.spelling import APOSTROPHE, lower, plain_marks

AUTO, NO_LETTERS = "auto", "none"
LETTER = r"[\p{L}\p{M}]"
MARKS = "-:=+^~@!?`"
"""Those that some orthography uses as a letter, besides the apostrophe."""
PUNCTUATION = "-:!?.,;"

_LEAST_COUNT, _LEAST_SHARE = 5, 0.003
_BOUND_SHARE = 0.6  # English and Portuguese have under 0.5 at a hyphen, Hiligaynon and Indonesian 0.8 or more
_OPENING = r"(?<![\p{L}\p{M}\p{N}']|\p{L}\+)'(?=\p{L})"
_CLAUSE_OPENING = rf"""(?<=^\s*|[,:;.!?(“"«—\n]\s*){_OPENING}"""
_CLOSING = rf"(?<={LETTER})'(?![\p{{L}}\p{{N}}])"
_SURE_CLOSING = r"(?<=[.,;:!?])'"


def _quotation(opening: str, closing: str) -> str:
    return rf"{opening}((?:(?!{opening}).){{1,2000}}?){closing}"


_CLAUSE_QUOTATION = regex.compile(_quotation(_CLAUSE_OPENING, _SURE_CLOSING))
_ANY_QUOTATION = regex.compile(f"(?|{_quotation(_OPENING, _SURE_CLOSING)}|{_quotation(_OPENING, _CLOSING)})")
_SHORT_QUOTATION = regex.compile(rf"{_OPENING}(?:\S+ ){{0,3}}?\S+?(?:{_CLOSING}|{_SURE_CLOSING})")
_APOSTROPHE_AND_WORD = regex.compile(rf"(?<={LETTER} )'[\p{{Ll}}\p{{Lo}}]{LETTER}*")
_WORD_AND_APOSTROPHE = regex.compile(rf"(?<!{LETTER}|')(?:{LETTER}++')++(?![\p{{L}}\p{{N}}'])")
_PUNCTUATING_COLON = regex.compile(r":(?!\p{L}|[.,;!?]| +[\p{Ll}\p{Lo}])")


@dataclass(frozen=True)
class Orthography:
    """The marks that belong to a text's words. An apostrophe between letters always does."""

    marks: str = ""
    """These are letters anywhere in a word. Punctuation is one between two letters, and at an edge where it cannot
    punctuate: ":" at a word's end, and "!" and "?" at its start."""
    opening_apostrophe: bool = False
    closing_apostrophe: bool = False
    examples: dict[str, str] = field(default_factory=dict, compare=False)
    """A word of the text for each kind of mark that it often has, whether kept or not."""

    @classmethod
    def given(cls, letters: str) -> "Orthography":
        """Read the setting ``letters``: "none", or the marks to keep."""
        marks = "" if letters == NO_LETTERS else "".join(dict.fromkeys(plain_marks(letters).replace(" ", "")))
        return cls(marks.replace(APOSTROPHE, ""), APOSTROPHE in marks, APOSTROPHE in marks)

    @classmethod
    def shown_by(cls, text: str) -> "Orthography":
        """Find the marks that are common in a text, and that punctuation does not explain.

        A mark between letters is a letter if it mostly joins parts that are no words by themselves, or doubles a word.
        An apostrophe at a word's edge is one if it opens or closes no quotation.

        >>> Orthography.shown_by("May pag-asa, ka' 'sabi' niya. " * 5).notes()
        ['These marks were kept as letters: "-", as in pag-asa; an apostrophe at a word\\'s end, as in ka\\'.']
        """
        text = plain_marks(text)
        lowered = lower(text)
        tokens = Counter(regex.findall(rf"{LETTER}+(?:['{regex.escape(MARKS)}]{LETTER}+)*", lowered))
        least = max(_LEAST_COUNT, _LEAST_SHARE * tokens.total())
        marks, examples = "", {}
        for mark in MARKS:
            joined = Counter({word: count for word, count in tokens.items() if mark in word})
            bound = Counter({word: count for word, count in joined.items() if _is_one_word(word, mark, tokens)})
            if joined.total() >= least:
                kept = bound.total() > _BOUND_SHARE * joined.total()
                marks += mark * kept
                examples[mark] = (bound if kept else joined - bound).most_common(1)[0][0]
        starts = _APOSTROPHE_AND_WORD.findall(_SHORT_QUOTATION.sub(" ", text))
        unquoted = (_CLAUSE_QUOTATION if len(starts) >= least else _ANY_QUOTATION).sub(r"\1", text)
        ends = _WORD_AND_APOSTROPHE.findall(unquoted)
        edges = {name: words for name, words in (("start", starts), ("end", ends)) if len(words) >= least}
        examples |= {name: lower(Counter(words).most_common(1)[0][0]) for name, words in edges.items()}
        if symbols := regex.escape(cls(marks).symbols):
            examples = {key: _commonest_with(word, symbols, lowered) for key, word in examples.items()}
        return cls(marks, "start" in edges, "end" in edges, examples)

    @property
    def symbols(self) -> str:
        """The marks that are no punctuation, such as the vowel + of Wixarika."""
        return "".join(mark for mark in self.marks if mark not in PUNCTUATION)

    def notes(self) -> list[str]:
        """Say what is kept, and at which common marks words are cut."""
        titles = {mark: f'"{mark}"' for mark in self.marks}
        titles |= {"start": "an apostrophe at a word's start"} if self.opening_apostrophe else {}
        titles |= {"end": "an apostrophe at a word's end"} if self.closing_apostrophe else {}
        kept = [
            title + (f", as in {self.examples[key]}" if key in self.examples else "") for key, title in titles.items()
        ]
        cut = [
            f'Words were cut at "{mark}", as in {word}, since the parts are mostly words by themselves. '
            f"To keep them whole, train with `settings={{'letters': '{self.marks}{mark}'}}`."
            for mark, word in self.examples.items()
            if mark not in titles
        ]
        return [f"These marks were kept as letters: {'; '.join(kept)}."] * bool(kept) + cut

    def without_punctuation(self, text: str) -> str:
        """Take out the quotation marks and colons that would otherwise pass for this orthography's letters."""
        if self.opening_apostrophe or self.closing_apostrophe:
            text = (_CLAUSE_QUOTATION if self.opening_apostrophe else _ANY_QUOTATION).sub(r" \1 ", text)
        return _PUNCTUATING_COLON.sub(" ", text) if ":" in self.marks else text


def _is_one_word(word: str, mark: str, counts: Counter[str]) -> bool:
    """Say whether a word doubles its part, or has a part that is rarer by itself than in this word."""
    parts = word.split(mark)
    return len(set(parts)) == 1 or any(counts[part] < counts[word] for part in parts)


def _commonest_with(part: str, symbols: str, text: str) -> str:
    """Return the commonest word that has this part, where some symbols are letters."""
    letters = rf"[\p{{L}}\p{{M}}{symbols}]"
    words = regex.findall(rf"(?<!{letters}){letters}*?{regex.escape(part)}{letters}*", text)
    return Counter(words or [part]).most_common(1)[0][0]
