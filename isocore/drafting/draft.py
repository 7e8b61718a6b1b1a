"""From the supervision to the finished draft: its entries, their headwords and examples, and what to ask next."""

import re
from dataclasses import replace

import numpy as np

from isocore.core.lexicon import Pairs
from isocore.core.progress import Progress, part
from isocore.drafting.entries import Entries, Proposals
from isocore.drafting.examples import Examples
from isocore.drafting.fitting import fit
from isocore.drafting.headwords import Headwords, language_of
from isocore.drafting.headwords.stems import Translations
from isocore.drafting.languages import Vocabulary
from isocore.drafting.questions import choose_questions
from isocore.drafting.result import DictionaryResult
from isocore.drafting.supervision import Supervision
from isocore.io.languages import language_names
from isocore.io.lexicons.drafts import OwnCells

_QUESTIONS = 20


def draft(
    supervision: Supervision, own_cells: OwnCells, words: int, whole: bool, lemmatizer: str, progress: Progress
) -> DictionaryResult:
    """Fit, rank, score and group a draft. The caller adds its settings and provenance."""
    fitted, languages = fit(supervision, words, whole, part(progress, 0, 0.9)), supervision.languages
    progress(0.9, "Grouping the forms under headwords")
    source, target = languages.source, languages.target
    shortlists = fitted.shortlist, fitted.before_answers
    proposals, before_answers = (Proposals.of(shortlist, source.words, target.words) for shortlist in shortlists)
    shown = (Pairs(*np.broadcast_arrays(s.words[:, None], s.rows))[s.probabilities > 0] for s in shortlists)
    answers, weighing = supervision.answers, fitted.weighing
    entries = Entries(
        supervision.train.pairs,
        answers,
        answers,
        proposals,
        before_answers,
        fitted.kinds,
        supervision.glossed,
        own_cells,
        examples=Examples.of(languages, sum(shown, supervision.seeds.pairs)),
    )
    confirmed = {entry.source for entry in entries.confirmed}
    entries = replace(entries, headwords=Headwords.find(_translations(entries), confirmed, languages, lemmatizer))
    return DictionaryResult(
        source.space.name,
        target.space.name,
        (_code(source) or entries.headwords.lemmatizer or "qaa", _code(target) or "qab"),
        entries,
        weighing.evaluation,
        weighing.calibrated,
        choose_questions(entries, source, np.unique(supervision.seeds.pairs.source), _QUESTIONS),
        len(supervision.seeds.pairs),
        fitted.found_seeds,
        {},
        (*supervision.notes, *_beyond_the_limit(source, words)),
        {},
        fitted.unweighed,
    )


def _beyond_the_limit(source: Vocabulary, words: int) -> list[str]:
    left_out = np.count_nonzero(source.counts[source.commonest_first[words:]])
    return [f"The {words:,} commonest words were drafted, and not {left_out:,} rarer ones of the text."] * bool(
        left_out
    )


def _translations(entries: Entries) -> Translations:
    """Return each word's translations with their probabilities, for grouping.

    A word's proposals stand for it even once it is answered, so that an answer does not move it to another group.
    """
    found = {word: {e.target: e.probability for e in entries.candidates(word)} for word in entries.proposals.words}
    for entry in entries.confirmed:
        found.setdefault(entry.source, {}).setdefault(entry.target, 1)
    return found


def _code(vocabulary: Vocabulary) -> str | None:
    """Return a language's code if its name ends in one, as in "bible.luo". Only English is told surely by its words."""
    if language_of(vocabulary) == "en":
        return "en"
    last = re.split(r"[\W_]", vocabulary.space.name)[-1]
    return last if last in language_names() or (vocabulary.given is None and re.fullmatch("[a-z]{3}", last)) else None
