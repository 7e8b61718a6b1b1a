"""The learning curves of Vulić et al. (2020): one side grows, in text or in training, against a finished one."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from isocore.alignment import SEEDED
from isocore.core.display.numbers import count_label
from isocore.core.errors import InputError
from isocore.core.kernel.similarity import Retrieval
from isocore.core.limits import MAX_SNAPSHOTS
from isocore.core.normalize import DEFAULT_NORMALIZATION
from isocore.core.settings import choose
from isocore.io.similarities import read_similarities
from isocore.studies.engine.fixed_test import Dictionaries
from isocore.studies.engine.runs import Pretrained, SpaceSpec, StudyRun, Training, run_for
from isocore.studies.engine.spec import FIXED_SEED, Count, Files, Methods, Normalizations, Seed, SeedCounts, Spec
from isocore.studies.engine.study import Cell, Inputs, Study, method_settings
from isocore.studies.vulic.curve_points import Point, Scoring


class ScoredSpec(Spec):
    """What every study that trains, aligns and scores has."""

    source: SpaceSpec
    training: Training = Training()
    methods: Methods = ["vecmap", "vecmap-self-learning"]
    method_settings: dict[str, dict[str, Any]] = {}
    seed_pairs: SeedCounts = [1_000, 5_000]
    normalize: Normalizations = [DEFAULT_NORMALIZATION]
    retrieval: Retrieval = "nn"

    def scoring(self, dictionaries: Dictionaries, ratings: tuple[tuple[str, str, float], ...] = ()) -> Scoring:
        methods = {name: choose(SEEDED, name, "method with seed pairs") for name in self.methods}
        dumped = method_settings(methods, self.method_settings)
        counts, normalizations = tuple(sorted(set(self.seed_pairs))), tuple(dict.fromkeys(self.normalize))
        return Scoring(dictionaries, dumped, counts, normalizations, self.retrieval, self.max_words, ratings)


class CurveSpec(ScoredSpec):
    target: SpaceSpec
    train: Files = Field([], description="Seed pairs. Without a test lexicon, a fifth of their words is held out.")
    test: Files = Field([], description="Test pairs.")
    vary: Literal["target", "source"] = Field("target", description="The side that grows.")
    seeds: list[Seed] = Field([0, 1, 2], min_length=1, description="One run for each; they make a curve's band.")
    sizes: list[Count] = Field([], max_length=MAX_SNAPSHOTS, description="Nested samples, in tokens.")
    snapshots: list[Count] = Field([], max_length=MAX_SNAPSHOTS, description="When to take snapshots, in tokens.")
    similarity: str | None = Field(None, description="Word-similarity ratings for the side that grows.")

    @property
    def growing(self) -> SpaceSpec:
        return self.source if self.vary == "source" else self.target

    @model_validator(mode="after")
    def _has_one_axis(self) -> Self:
        if sum(map(bool, (self.sizes, self.snapshots, self.growing.snapshots))) != 1:
            raise ValueError(f"Give exactly one of sizes, snapshots and {self.vary}.snapshots")
        if self.growing.space or (self.growing.snapshots and self.sizes):
            raise ValueError(f"The {self.vary} is the side that grows, so it needs a corpus or snapshots")
        return self


class SizeSpec(CurveSpec):
    train: Files = Field(min_length=1, description=CurveSpec.model_fields["train"].description)
    sizes: list[Count] = Field(min_length=1, max_length=MAX_SNAPSHOTS, description="Nested samples, in tokens.")


class DurationSpec(CurveSpec):
    train: Files = Field(min_length=1, description=CurveSpec.model_fields["train"].description)


class SameLanguageSpec(CurveSpec):
    methods: Methods = ["vecmap"]
    seed_pairs: SeedCounts = [5_000]


class ConvergenceSpec(SameLanguageSpec, DurationSpec):
    pass


class PreprocessingSpec(ConvergenceSpec):
    normalize: Normalizations = ["none", "unit", "unit-center-unit", "iterative"]


def dictionaries(train: list[str], test: list[str], inputs: Inputs) -> Dictionaries:
    if test and not train:
        raise InputError("A test lexicon needs a train lexicon beside it.")
    return Dictionaries(*(inputs.lexicon(names) if names else None for names in (train, test)))


def _plan(spec: CurveSpec, inputs: Inputs) -> list[list[Cell]]:
    scoring = spec.scoring(dictionaries(spec.train, spec.test, inputs), _ratings(spec.similarity, inputs))
    role, side = ("target", spec.target) if spec.vary == "source" else ("source", spec.source)
    fixed = run_for(role, side, spec.training, inputs, FIXED_SEED)
    runs = {seed: _runs(spec, inputs, seed) for seed in (spec.seeds if spec.growing.corpus else spec.seeds[:1])}
    # All seeds meet one test, or the band would mix the seeds' effect with the test's.
    largest, smallest = runs[spec.seeds[0]][-1], tuple(of_seed[0] for of_seed in runs.values())
    points = [
        Point(spec.vary, run, index, fixed, largest, smallest, bool(spec.sizes), {"seed": seed})
        for seed, of_seed in runs.items()
        for run in of_seed
        for index in range(len(run.origin.spaces) if isinstance(run.origin, Pretrained) else len(run.origin.stops) + 1)
    ]
    return [
        [fixed.cell(), *(run.cell() for of_seed in runs.values() for run in of_seed)],
        [scoring.cell(f"Score {point.run.label}, {point.index + 1}", point) for point in points],
    ]


def _runs(spec: CurveSpec, inputs: Inputs, seed: int) -> list[StudyRun]:
    """Return one seed's runs, the smallest first. The last is on the whole corpus."""
    label = f"{spec.vary}-seed{seed}"

    def run(name: str, **options: Any) -> StudyRun:
        return run_for(name, spec.growing, spec.training, inputs, seed, **options)

    samples = [run(f"{label}-sample{count_label(size)}", size=size) for size in sorted(set(spec.sizes))]
    return [*samples, run(label, stops=tuple(sorted(set(spec.snapshots))))]


def _ratings(name: str | None, inputs: Inputs) -> tuple[tuple[str, str, float], ...]:
    if name is None:
        return ()
    if (path := inputs.path(name)) is None:
        inputs.missing(name)
        return ()
    inputs.file(path)
    return tuple(read_similarities(path, inputs.encoding))


CORPUS_SIZE = Study(
    title="Corpus size",
    summary="Trains one side on nested samples of its corpus.",
    paper="Vulić et al., section 4.2 and Figures 2 and 6",
    model=SizeSpec,
    measures=("mrr_fixed_test", "rsim_shared", "coverage", "mrr_per_pair"),
    plan=_plan,
)
TRAINING_DURATION = Study(
    title="Training duration",
    summary="Takes snapshots of one side while it trains.",
    paper="Vulić et al., section 4.3 and Figures 3, 8 and 9",
    model=DurationSpec,
    plan=_plan,
)
SAME_LANGUAGE = Study(
    title="Same-language control",
    summary="Aligns a language with itself, so that no failure can be put down to typology.",
    paper="Vulić et al., section 4.4 and Figure 4",
    model=SameLanguageSpec,
    measures=("mrr_fixed_test", "rsim_shared", "word_similarity"),
    lines="bin",
    plan=_plan,
)
PREPROCESSING = Study(
    title="Preprocessing",
    summary="Measures the same spaces under each kind of preprocessing.",
    paper="Vulić et al., section 4.5, Figures 5 and 6, Tables 3 and 4",
    model=PreprocessingSpec,
    measures=("rsim_shared", "gh", "evs", "mrr_fixed_test"),
    lines="normalize",
    plan=_plan,
)
CONVERGENCE = Study(
    title="Beyond convergence",
    summary="Trains for long, to see whether isomorphism still grows once loss and translation are flat.",
    paper="Vulić et al., Figure 7",
    model=ConvergenceSpec,
    measures=("loss", "mrr_fixed_test", "rsim_shared"),
    stacked=True,
    plan=_plan,
)
