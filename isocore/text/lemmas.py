"""Ways from a word to its lemma. Each returns a table, so that a corpus and a lexicon are treated alike."""

import io
import random
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import redirect_stderr

from isocore.text.common_words import likely_language

NO_LEMMATIZER, STEMS = "none", "stems"

_MORFESSOR = threading.Lock()
_SAMPLED_WORDS, _LEAST_KNOWN = 500, 0.7
_STEM_LETTERS = 6


def simplemma_has(language: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return language in SUPPORTED_LANGUAGES


def simplemmas_language(commonest_first: Sequence[str]) -> str | None:
    """Return the code of the words' language, if simplemma knows most of the common ones."""
    if not (code := likely_language(commonest_first)):
        return None
    from simplemma import is_known

    sample = [word for word in commonest_first[:_SAMPLED_WORDS] if word.isalpha()]
    return code if sum(is_known(word, code) for word in sample) >= _LEAST_KNOWN * len(sample) else None


def by_first_letters(commonest_first: Iterable[str]) -> dict[str, str]:
    """Give the words that share their first six letters the commonest among them.

    >>> by_first_letters(["etxeetan", "etxe", "etxeetako"])
    {'etxeetan': 'etxeetan', 'etxe': 'etxe', 'etxeetako': 'etxeetan'}
    """
    heads: dict[str, str] = {}
    return {word: heads.setdefault(word[:_STEM_LETTERS], word) for word in commonest_first}


def by_simplemma(words: Iterable[str], language: str) -> dict[str, str]:
    """Look the words up. A word in lower case stays so, though simplemma capitalises names.

    >>> by_simplemma(["niñas", "madrid"], "es")
    {'niñas': 'niño', 'madrid': 'madrid'}
    """
    from simplemma import lemmatize

    lemmas = ((word, "_".join(lemmatize(word, language).split()) or word) for word in words)
    return {word: lemma.lower() if word.islower() else lemma for word, lemma in lemmas}


def has_capital_lemma(word: str, language: str) -> bool:
    """Say whether simplemma writes a word's lemma with a capital, as it does a name's.

    >>> has_capital_lemma("missouri", "en"), has_capital_lemma("river", "en")
    (True, False)
    """
    from simplemma import lemmatize

    return lemmatize(word, language)[:1].isupper()


def by_morfessor(vocabulary: Iterable[str], others: Iterable[str] = ()) -> dict[str, str]:
    """Learn morphs from a corpus's distinct words, and cut each word, and ``others``, after its longest morph.

    That morph is taken for the stem, so suffixes go and prefixes stay.
    """
    import morfessor

    known = list(vocabulary)
    model = morfessor.BaselineModel()
    model.load_data((1, word) for word in known)
    with _MORFESSOR, redirect_stderr(io.StringIO()):  # where it draws a progress bar
        before = random.getstate()
        random.seed(0)  # it takes no seed, and its own command line sets this one
        model.train_batch()
        random.setstate(before)
    morphs = {word: model.viterbi_segment(word)[0] for word in others} | {word: model.segment(word) for word in known}
    return {word: "".join(parts[: parts.index(max(parts, key=len)) + 1]) for word, parts in morphs.items()}


def by_example(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Give each form the lemma that it has most often in annotated text.

    >>> by_example([("vino", "venir"), ("vino", "vino"), ("vino", "vino")])
    {'vino': 'vino'}
    """
    seen = defaultdict[str, Counter[str]](Counter)
    for form, lemma in pairs:
        seen[form][lemma] += 1
    return {form: lemmas.most_common(1)[0][0] for form, lemmas in seen.items()}
