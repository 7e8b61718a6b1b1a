"""The specs and plans of the algorithm study and its three controls, on two halves of one corpus."""

from itertools import combinations_with_replacement, product
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from isocore.alignment import METHODS
from isocore.core.kernel.similarity import Retrieval
from isocore.core.normalize import DEFAULT_NORMALIZATION
from isocore.core.settings import Settings, choose
from isocore.studies.engine import costs
from isocore.studies.engine.runs import SpaceSpec, StudyRun, Training, run_for
from isocore.studies.engine.spec import Count, Methods, Normalizations, Seed, Spec
from isocore.studies.engine.study import Cell, Inputs, Study, method_settings
from isocore.studies.hartmann.trials import LexiconTest, Trial, VariantPair, WordTest, describe, run_trial
from isocore.training import Half

Split = Literal["disjoint halves", "same half"]
_HALVES: dict[Split, tuple[Half, Half]] = {"disjoint halves": ("a", "b"), "same half": ("a", "a")}


class Variant(Settings):
    """One way of making a space. What it leaves out is as in the spec's ``training``."""

    name: str = Field(min_length=1, max_length=60)
    algorithm: str | None = None
    settings: dict[str, Any] = {}
    size: Count | None = Field(None, description="Train on a sample of this many tokens of each half.")
    spaces: tuple[str, str] | None = Field(None, description="Two finished spaces, in place of training the halves.")


class VariantsSpec(Spec):
    """What every study of variants against variants has."""

    training: Training = Training()
    variants: list[Variant] = Field(min_length=1, max_length=50)
    pairs: Literal["all", "first", "own"] = Field(
        "all", description="all: each variant against each. first: the first against each. own: each against itself."
    )
    methods: Methods = ["adversarial", "procrustes", "auto"]
    method_settings: dict[str, dict[str, Any]] = {}
    normalize: Normalizations = [DEFAULT_NORMALIZATION]
    seeds: list[Seed] = Field([0, 1, 2], min_length=1, description="One run of each dictionary-free method for each.")
    retrieval: Retrieval = "csls"

    @model_validator(mode="after")
    def _have_names(self) -> Self:
        if len({variant.name for variant in self.variants}) < len(self.variants):
            raise ValueError("Each variant needs a name of its own")
        return self

    def chosen_pairs(self) -> list[tuple[Variant, Variant]]:
        return {
            "all": list(combinations_with_replacement(self.variants, 2)),
            "first": [(self.variants[0], variant) for variant in self.variants],
            "own": [(variant, variant) for variant in self.variants],
        }[self.pairs]

    def training_of(self, variant: Variant) -> Training:
        return self.training.model_copy(update={"algorithm": variant.algorithm or self.training.algorithm})


class AlgorithmsSpec(VariantsSpec):
    corpus: str | None = Field(None, description="Its odd and its even sentences are the two halves.")
    splits: list[Split] = Field(["disjoint halves", "same half"], min_length=1, description="What the two sides read.")
    seed_words: Count = Field(5_000, description="The most frequent words, as seeds for the methods that take any.")
    test_words: Count = Field(1_500, description="The words after those are the test.")

    @model_validator(mode="after")
    def _can_be_made(self) -> Self:
        if self.corpus is None and not all(variant.spaces for variant in self.variants):
            raise ValueError("Give a corpus, or two finished spaces for every variant")
        if not self.variant_pairs():
            raise ValueError("On the same half a variant would meet only itself. Add a variant, or disjoint halves")
        return self

    def variant_pairs(self) -> list[tuple[Variant, Variant, Split]]:
        pairs, splits = self.chosen_pairs(), dict.fromkeys(self.splits)
        return [(one, other, split) for split in splits for one, other in pairs if one != other or split != "same half"]


class ControlSpec(AlgorithmsSpec):
    splits: list[Split] = Field(["disjoint halves"], min_length=1, description="What the two sides read.")
    methods: Methods = ["adversarial", "auto"]


class NormalizationSpec(ControlSpec):
    normalize: Normalizations = ["none", "unit", "unit-center-unit"]


class HyperparameterSpec(ControlSpec):
    pairs: Literal["all", "first", "own"] = Field("first", description=ControlSpec.model_fields["pairs"].description)


class SampleSpec(ControlSpec):
    pairs: Literal["all", "first", "own"] = Field("own", description=ControlSpec.model_fields["pairs"].description)


def variant_run(spec: AlgorithmsSpec, variant: Variant, half: Half, inputs: Inputs) -> StudyRun:
    label, place = f"{variant.name}-{half}", "ab".index(half)
    training = spec.training_of(variant)
    if variant.spaces:
        return run_for(label, SpaceSpec(space=variant.spaces[place]), training, inputs, place)
    side = SpaceSpec(corpus=spec.corpus, half=half, settings=variant.settings)
    return run_for(label, side, training, inputs, place, size=variant.size)


def _plan(spec: AlgorithmsSpec, inputs: Inputs) -> list[list[Cell]]:
    pairs = [
        VariantPair(
            (variant_run(spec, one, _HALVES[split][0], inputs), variant_run(spec, other, _HALVES[split][1], inputs)),
            {"source_variant": one.name, "target_variant": other.name, "split": split},
            spec.max_words,
        )
        for one, other, split in spec.variant_pairs()
    ]
    return plan_trials(spec, pairs, WordTest(_runs(pairs), spec.seed_words, spec.test_words, spec.retrieval))


def _runs(pairs: list[VariantPair]) -> tuple[StudyRun, ...]:
    return tuple({run.label: run for pair in pairs for run in pair.runs}.values())


def plan_trials(spec: VariantsSpec, pairs: list[VariantPair], test: WordTest | LexiconTest) -> list[list[Cell]]:
    """Train the pairs' spaces, then describe each pair and align it by each method."""
    usable = {name: method for name, method in METHODS.items() if method.needs != "identical strings"}
    methods = {name: choose(usable, name, "method for this study called") for name in spec.methods}
    settings = method_settings(methods, spec.method_settings)
    runs = _runs(pairs)
    shape = max(run.shape(spec.max_words) for run in runs)
    cells = [Cell(f"Geometry of {pair}", describe, (pair,), costs.isomorphism(shape)) for pair in pairs]
    for pair, name, normalize in product(pairs, methods, dict.fromkeys(spec.normalize)):
        free = methods[name].needs == "nothing"
        cost = costs.translation(shape, name, settings[name], spec.retrieval)
        for seed in dict.fromkeys(spec.seeds if free else spec.seeds[:1]):
            trial = Trial(name, settings[name] | {"normalize": normalize}, seed, with_path=seed == spec.seeds[0])
            label = f"{pair} by {name}, {normalize}, seed {seed}"
            cells.append(Cell(label, run_trial, (pair, trial, test), cost))
    return [[run.cell() for run in runs], cells]


def _study(title: str, summary: str, paper: str, model: type[AlgorithmsSpec]) -> Study[AlgorithmsSpec]:
    return Study(
        title=title, summary=summary, paper=f"Hartmann et al., {paper}", model=model, plan=_plan, table="algorithms"
    )


ALGORITHM_PAIRS = _study(
    "Algorithm against algorithm",
    "Aligns a language with itself, each training algorithm against each.",
    "section 3.3, Table 1 and Figure 2",
    AlgorithmsSpec,
)
NORMALIZATION_CONTROL = _study(
    "Normalisation control",
    "Asks whether the GAN fails only because the two spaces start far apart.",
    "section 3.4",
    NormalizationSpec,
)
HYPERPARAMETER_CONTROL = _study(
    "Hyper-parameter control",
    "Asks whether other settings of one algorithm do what another algorithm does.",
    "section 3.3 and footnote 3",
    HyperparameterSpec,
)
SAMPLE_SIZE = _study(
    "Text needed without a dictionary",
    "Aligns one algorithm with itself on ever smaller samples.",
    "section 3.5 and Figure 1",
    SampleSpec,
)
