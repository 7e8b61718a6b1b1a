"""Language against algorithm: the algorithm study with another language on the target's side."""

from pydantic import Field

from isocore.studies.engine.fixed_test import Dictionaries
from isocore.studies.engine.runs import SpaceSpec, StudyRun, run_for
from isocore.studies.engine.spec import Files, Methods
from isocore.studies.engine.study import Cell, Inputs, Study
from isocore.studies.hartmann.algorithms import Variant, VariantsSpec, plan_trials
from isocore.studies.hartmann.trials import LexiconTest, VariantPair

SPLIT = "two languages"


class LanguageAlgorithmSpec(VariantsSpec):
    source: SpaceSpec
    target: SpaceSpec
    train: Files = Field(min_length=1, description="Seed pairs. Without a test lexicon, a fifth is held out.")
    test: Files = Field([], description="Test pairs.")
    methods: Methods = ["adversarial", "vecmap-unsupervised", "auto", "procrustes"]


def _run(spec: LanguageAlgorithmSpec, variant: Variant, place: int, inputs: Inputs) -> StudyRun:
    role, side = (("source", spec.source), ("target", spec.target))[place]
    side = side.model_copy(update={"settings": side.settings | variant.settings})
    side = SpaceSpec(space=variant.spaces[place]) if variant.spaces else side
    return run_for(f"{variant.name}-{role}", side, spec.training_of(variant), inputs, place, size=variant.size)


def _plan(spec: LanguageAlgorithmSpec, inputs: Inputs) -> list[list[Cell]]:
    pairs = [
        VariantPair(
            (_run(spec, one, 0, inputs), _run(spec, other, 1, inputs)),
            {"source_variant": one.name, "target_variant": other.name, "split": SPLIT},
            spec.max_words,
        )
        for one, other in spec.chosen_pairs()
    ]
    dictionaries = Dictionaries(inputs.lexicon(spec.train), inputs.lexicon(spec.test) if spec.test else None)
    return plan_trials(spec, pairs, LexiconTest(dictionaries, spec.retrieval))


LANGUAGE_ALGORITHM = Study(
    title="Language against algorithm",
    summary="Aligns two languages, each training algorithm against each.",
    paper="Past Hartmann et al., who kept to one language",
    model=LanguageAlgorithmSpec,
    plan=_plan,
    table="algorithms",
)
