"""The best map where there is no dictionary: from a search by shape, and from words that are spelled alike."""

from dataclasses import replace

from isocore.alignment import with_trust
from isocore.core.kernel.matching import match
from isocore.core.lexicon import Lexicon, Pairs
from isocore.core.normalize import unit
from isocore.core.progress import Progress
from isocore.diagnosis.remedies.trials import self_learning
from isocore.drafting.evidence.spelling import SpellingEvidence
from isocore.drafting.languages import Languages, Vocabulary
from isocore.evaluation.bli.experiment import Experiment
from isocore.evaluation.bli.protocol import from_one_lexicon
from isocore.evaluation.bli.result import AlignResult

_WORDS = 10_000
_LEAST_ALIKE = 10


def by_shape(rotation: Experiment, attempts: int) -> Experiment:
    """Return ``auto``, tested on the rotation's words. It sees none of them, so one map serves all folds."""
    return replace(rotation.by("auto", attempts=attempts), protocol=rotation.protocol.with_seeds(Pairs.of([])))


def on_lookalikes(rotation: Experiment) -> Experiment | None:
    """Return the rotation with a larger stand-in lexicon: also the words that are nearly the same in Latin letters."""
    source, target = rotation.source, rotation.target
    left, right = (Vocabulary.of(space.head(_WORDS), None, rotation.settings.normalize) for space in (source, target))
    rows, same = SpellingEvidence(Languages(left, right)).sure_pairs(known=0), Lexicon.stand_in(source, target)
    near = ((source.words[one], target.words[other]) for one, other in zip(rows.source, rows.target, strict=True))
    alike = replace(same, pairs=tuple(dict.fromkeys((*same.pairs, *near))))
    if len({word for word, _ in alike.pairs}) < _LEAST_ALIKE:
        return None
    return replace(rotation, protocol=from_one_lexicon(source, target, alike, rotation.seed))


def joined(lookalikes: Experiment, found: AlignResult) -> AlignResult:
    """Fit VecMap on the lookalikes and, for all other words, on the pairs that a search is sure of."""
    source = unit(found.alignment.map_source(found.source.vectors[:_WORDS]))
    sure = match(source, unit(found.alignment.map_target(found.target.vectors[:_WORDS]))).mutual()

    def completed(seeds: Pairs) -> Pairs:
        return seeds + sure.without_sources(seeds.source)

    folds = tuple(replace(fold, train=completed(fold.train)) for fold in lookalikes.protocol.folds)
    protocol = replace(lookalikes.protocol, seeds=completed(lookalikes.protocol.seeds), folds=folds)
    result = replace(lookalikes.by("vecmap"), protocol=protocol).result()
    return replace(result, alignment=replace(result.alignment, trust=found.alignment.trust))


def self_learnt(lookalikes: Experiment, progress: Progress) -> AlignResult:
    """Self-learn from the lookalikes alone, and judge the map as a search's is judged."""
    result = self_learning(lookalikes).result(progress)
    return replace(result, alignment=with_trust(result.alignment, result.source, result.target, lookalikes.seed))
