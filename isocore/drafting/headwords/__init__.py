"""Grouping the forms of one word under a headword, and telling names and function words from the rest.

With a lemmatiser, a form's headword is its lemma. Without one, ``stems`` groups the forms.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress

import numpy as np

from isocore.core.errors import InputError
from isocore.core.spelling import fold
from isocore.drafting.headwords.stems import Translations, by_stem
from isocore.drafting.languages import Languages, Vocabulary
from isocore.text.common_words import ENGLISH_FUNCTION_WORDS, likely_language
from isocore.text.lemmas import NO_LEMMATIZER, by_simplemma, has_capital_lemma, simplemma_has, simplemmas_language

AUTOMATIC = "auto"
_MOSTLY, _SHARE_OF_NOUNS, _LIKELY = 0.7, 0.25, 0.3
_FUNCTION_RANKS, _TRANSLATED_FUNCTION_RANKS = 50, 500


@dataclass(frozen=True, eq=False)
class Headwords:
    of_forms: dict[str, str] = field(default_factory=dict)
    """The headword of each form that is not its own."""
    names: tuple[str, ...] = ()
    function_words: tuple[str, ...] = ()
    lemmatizer: str | None = None
    """The language whose lemmatiser grouped them."""

    @classmethod
    def find(
        cls, translations: Translations, confirmed: set[str], languages: Languages, lemmatizer: str
    ) -> "Headwords":
        """Group the forms under headwords, and find the names and the function words.

        Without a lemmatiser, the ``confirmed`` words are preferred as headwords.
        """
        code = _language_to_lemmatise(languages.source, lemmatizer)
        heads = _by_lemma(list(translations), code) if code else by_stem(translations, confirmed)
        firsts = {word: next(iter(targets), "") for word, targets in translations.items()}
        names = _names(translations, languages, code)
        function_words = _function_words(firsts, languages)
        names -= function_words
        of_forms = {word: head for word, head in heads.items() if head != word and (word in names) == (head in names)}
        return cls(of_forms, tuple(sorted(names)), tuple(sorted(function_words)), code)

    def of(self, word: str) -> str:
        return self.of_forms.get(word, word)

    def kind(self, word: str) -> str:
        """Return "name", "function word", or nothing for any other."""
        return self._kinds.get(word) or self._kinds.get(self.of(word), "")

    @cached_property
    def forms(self) -> dict[str, list[str]]:
        """The other forms of each headword that has some."""
        found = defaultdict(list)
        for form, headword in self.of_forms.items():
            found[headword].append(form)
        return dict(found)

    @cached_property
    def _kinds(self) -> dict[str, str]:
        return dict.fromkeys(self.names, "name") | dict.fromkeys(self.function_words, "function word")


def check_lemmatizer(lemmatizer: str) -> None:
    if lemmatizer not in (AUTOMATIC, NO_LEMMATIZER) and not simplemma_has(lemmatizer):
        raise InputError(
            f'`lemmatizer` must be auto, none, or the code of one of simplemma\'s languages, not "{lemmatizer}".'
        )


def language_of(vocabulary: Vocabulary) -> str | None:
    return likely_language(vocabulary.text.words if vocabulary.text else vocabulary.words)


def _language_to_lemmatise(source: Vocabulary, lemmatizer: str) -> str | None:
    """Return the named lemmatiser's language, or else one whose lemmatiser knows most of the common words."""
    if lemmatizer != AUTOMATIC:
        return None if lemmatizer == NO_LEMMATIZER else lemmatizer
    return simplemmas_language((source.text or source).words)


def _by_lemma(words: list[str], code: str) -> dict[str, str]:
    """Return each word's lemma. A form that is the lemma of another word stays a headword."""
    lemmas = by_simplemma([word for word in words if word.split() == [word]], code)
    heads = set(lemmas.values())
    return {word: word if word in heads else lemma for word, lemma in lemmas.items()}


def _capitals(vocabulary: Vocabulary, word: str) -> float:
    """Return the share of a word's uses that have a capital, or NaN if neither the text nor the space shows it."""
    row = vocabulary.space.find(word)
    if row is None or row >= vocabulary.size:
        return np.nan
    if (
        np.isnan(share := vocabulary.capitalised[row])
        and vocabulary.space.has_capitals
        and word.upper() != word.lower()
    ):
        return float(vocabulary.space.words[vocabulary.space.spellings(word)[0]][0].isupper())
    return float(share)


def _names(translations: Translations, languages: Languages, code: str | None) -> set[str]:
    """Return the words that mostly have a capital, or whose likely translation has.

    Where the source is all in lower case, the lemmatiser of the language ``code`` tells. A language that gives every
    noun a capital can only show that a word is no name.
    """
    source = [_capitals(languages.source, word) for word in translations]
    if code and np.isnan(source).all():
        source = [has_capital_lemma(word, code) for word in translations]
    target = [_capitals(languages.target, _likely(targets)) for targets in translations.values()]
    capitals = np.column_stack([source, target])
    usual, seldom = capitals >= _MOSTLY, capitals < _MOSTLY
    of_nouns = usual.sum(axis=0) > _SHARE_OF_NOUNS * (usual | seldom).sum(axis=0)
    named = (usual & ~of_nouns).any(axis=1) & ~(seldom & of_nouns).any(axis=1)
    return set(compress(translations, named))


def _likely(translations: Mapping[str, float]) -> str:
    return next((target for target, probability in translations.items() if probability >= _LIKELY), "")


def _function_words(firsts: Mapping[str, str], languages: Languages) -> set[str]:
    """Return the function words: by a list where either language is English, and else the commonest words."""
    source = languages.source
    if language_of(source) == "en":
        return {word for word in firsts if fold(word) in ENGLISH_FUNCTION_WORDS}
    commonest = (source.text or source).words
    if language_of(languages.target) == "en":
        frequent = commonest[:_TRANSLATED_FUNCTION_RANKS]
        return {word for word in frequent if fold(firsts.get(word, "")) in ENGLISH_FUNCTION_WORDS}
    ordered = source.text is not None or source.space.frequency_ordered
    return {word for word in commonest[: _FUNCTION_RANKS * ordered] if not _capitals(source, word) >= _MOSTLY} & set(
        firsts
    )
