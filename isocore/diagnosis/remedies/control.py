"""The recorded languages beside which a pair is set, each with as many seed pairs and as frequent test words."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from isocore.core.arrays import DataFrame
from isocore.core.display.numbers import abbreviate
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.normalize import DEFAULT_NORMALIZATION
from isocore.core.progress import Progress, part
from isocore.core.space import Space
from isocore.diagnosis.health import direction_share
from isocore.evaluation.bli.fixed_words import FixedWords, MapRecipe
from isocore.evaluation.bli.scores import Estimate
from isocore.evaluation.text_samples import TextSamples
from isocore.io.assets import ASSETS
from isocore.io.temporary import scratch_folder
from isocore.studies.engine.fixed_test import ALL_WORDS
from isocore.studies.tables.result import StudyResult
from isocore.workspace import entries
from isocore.workspace.snapshots import snapshots_in

NOVELS, TESTAMENTS, DURATION_STUDY = "novels", "testaments", "es-duration"
LANGUAGES = "Spanish", "German", "Hungarian"

_USELESS_SEEDS = 10


@dataclass(frozen=True)
class TextCost:
    """How many times the control language's text a pair has, for the same score. ``None`` is beyond its curve."""

    times: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Control:
    language: str
    tokens: int
    seed_pairs: int
    precision: float
    """P@1 on the fixed test."""
    origin: str
    curve: tuple[tuple[int, float], ...] = ()
    """The same at other corpus sizes."""

    def tokens_for(self, precision: float) -> float | None:
        """Return with how many tokens its curve reached a score, if within its measured sizes."""
        sizes, scores = np.array(self.curve).T
        if not scores[0] <= precision <= scores.max():
            return None
        return float(np.exp(np.interp(precision, np.maximum.accumulate(scores), np.log(sizes))))

    def cost(self, tokens: int, score: Estimate) -> TextCost:
        needed = map(self.tokens_for, (score.value, score.high, score.low))
        return TextCost(*(size and tokens / size for size in needed))

    def describe_cost(self, tokens: int, score: Estimate, called: str = "this score") -> str:
        (fewest, lowest), (most, _), cost = self.curve[0], self.curve[-1], self.cost(tokens, score)
        if cost.times is None and score.value < lowest:
            claim = f"passes {called} with only {abbreviate(fewest)} tokens"
            return f"{self.language} {claim}, so this pair costs over {_times(tokens / fewest)} times its text."
        if cost.times is None:
            return f"{self.language} stays under {called} even with all its {abbreviate(most)} tokens."
        low, high = (_times(end) if end else None for end in (cost.low, cost.high))
        ends = [f"{words} {end}" for words, end in (("at least", low), ("at most", high)) if end]
        span = f" ({' and '.join(ends)})" if ends else ", very roughly"
        claim = f"reaches {called} with {abbreviate(float(f'{tokens / cost.times:.2g}'))} tokens"
        return f"{self.language} {claim}, so this pair costs {_times(cost.times)} times its text{span}."


def _times(factor: float) -> str:
    return f"{float(f'{factor:.2g}'):,g}"


@dataclass(frozen=True)
class RecordedSnapshot:
    """A snapshot of the recorded Spanish run."""

    share_trained: float
    precision: float
    final_precision: float


def recorded_control(
    tokens: int,
    seed_pairs: int,
    bands: Mapping[str, int],
    method: str = "procrustes",
    study: str = NOVELS,
    language: str = LANGUAGES[0],
) -> Control:
    """Read a recorded curve between its points, in log tokens and log seed pairs, for so many test words in each band.

    Outside the curve its nearest end is taken, and the result's ``tokens`` say so.
    """
    table = recorded_table(study)
    table = table[(table["language"] == language) & (table["method"] == method)]
    curve = tuple((int(size), _matched(rows, seed_pairs, bands)) for size, rows in table.groupby("tokens"))
    sizes, scores = np.array(curve).T
    reached = int(np.clip(tokens, sizes[0], sizes[-1]))
    precision = float(np.interp(np.log(reached), np.log(sizes), scores))
    return Control(language, reached, seed_pairs, precision, f"the recorded study {study}", curve)


def _matched(rows: DataFrame, seed_pairs: int, bands: Mapping[str, int]) -> float:
    """Return the recorded score for so many seed pairs, with the frequency bands weighted as in the test.

    A band that the study has too few words of gets its rarest band's score.
    """
    seeds = rows["value"][rows["measure"] == "usable_seeds"].clip(lower=_USELESS_SEEDS)
    scores = rows[rows["measure"] == "p_at_1_fixed_test"].pivot_table("value", "seed_pairs", "bin", sort=False)
    weights = bands or {ALL_WORDS: 1}
    columns = [band if band in scores else scores.columns[-1] for band in weights]
    by_seeds = np.average(scores[columns], axis=1, weights=list(weights.values()))
    return float(np.interp(np.log(max(seed_pairs, 1)), np.log([_USELESS_SEEDS, *seeds]), [0, *by_seeds]))


def trained_control(
    source: Space,
    corpus: Path,
    lexicon: Lexicon,
    tokens: int,
    seed_pairs: int,
    *,
    name: str,
    encoding: str,
    progress: Progress,
) -> Control:
    """Measure one point as the recorded curves were, on a sample of the user's own control language."""
    with scratch_folder() as scratch:
        samples = TextSamples.read(corpus, scratch, encoding, "words", 0, part(progress, 0, 0.5), name)
        trained = samples.train(samples.sample(tokens / samples.corpus.tokens))
    space, source = trained.space, source.without_zero_rows()
    fixed = FixedWords.split(source, space, lexicon, 0)
    if (protocol := fixed.protocol(source, space)) is None:
        raise InputError(f"{lexicon.name} has too few pairs whose words are in both {source.name} and {name}.")
    score = fixed.score(source, space, MapRecipe("procrustes"), protocol.limited(seed_pairs), 0)
    return Control(name, trained.tokens, score.seed_pairs, score.precision.value, "trained just now")


def most_similar_snapshot(share_of_directions: float) -> RecordedSnapshot:
    """Return the recorded snapshot that uses about as many of its directions, and what it went on to score."""
    snapshots = _recorded_snapshots()
    return snapshots[min(snapshots, key=lambda share: abs(share - share_of_directions))]


@cache
def _recorded_snapshots() -> dict[float, RecordedSnapshot]:
    """Return the recorded run's snapshots by the share of their directions that they use."""
    table = recorded_table(DURATION_STUDY)
    table = table[(table["bin"] == ALL_WORDS) & (table["seed"] == 0) & (table["normalize"] == DEFAULT_NORMALIZATION)]
    scores = table[table["measure"] == "p_at_1"]
    scores = scores[(scores["method"] == "vecmap") & (scores["seed_pairs"] == scores["seed_pairs"].max())]
    precision = dict(zip(scores["target"], scores["value"], strict=True))
    run = [item for item in snapshots_in(ASSETS / "studies" / DURATION_STUDY) if item.name in precision]
    return {
        direction_share(entries.open_space(item).vectors): RecordedSnapshot(
            item.details["tokens"] / run[-1].details["tokens"], precision[item.name], precision[run[-1].name]
        )
        for item in run
    }


@cache
def recorded_table(study: str) -> DataFrame:
    return StudyResult(ASSETS / "studies" / study, {}).table
