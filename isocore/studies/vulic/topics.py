"""Table 2 of Vulić et al. (2020): two languages with equal text, then equal topics, then without inflections."""

from dataclasses import replace
from typing import Any, Self

from pydantic import Field, model_validator

from isocore.alignment import SEEDED
from isocore.core.errors import InputError
from isocore.core.kernel.similarity import Retrieval
from isocore.core.lexicon import Lexicon
from isocore.core.settings import Settings, choose
from isocore.io.corpora import has_lemmas
from isocore.studies.engine import costs
from isocore.studies.engine.runs import Recipe, SpaceSpec, StudyRun, Training, run_for
from isocore.studies.engine.spec import FIXED_SEED, Count, Files, Seed, Spec
from isocore.studies.engine.study import Cell, Inputs, Study, method_settings
from isocore.studies.vulic.topic_gaps import LanguagePair, LanguageRuns, score_languages
from isocore.studies.vulic.topic_samples import DocumentMatching, Lemmatizer, LemmatizerName, SampleRecipe, Text
from isocore.text.lemmas import simplemma_has


class LanguageSpec(Settings):
    name: str = Field(min_length=1, max_length=60)
    code: str = Field("", description="Such as es. It tells whether simplemma has the language.")
    corpus: str
    train: Files = Field(min_length=1)
    test: Files = Field(min_length=1)
    lemmatizer: LemmatizerName | None = Field(None, description="By default the first of the three that can.")
    settings: dict[str, Any] = Field({}, description="Training settings for this language alone.")


class ComparisonSpec(Settings):
    title: str = Field("", max_length=80)
    source: SpaceSpec | None = Field(None, description="In place of the study's.")
    languages: tuple[LanguageSpec, LanguageSpec] = Field(description="The one with more text first.")
    titles: str | None = Field(None, description="Two columns: a document's id in the first, and in the second.")

    @property
    def name(self) -> str:
        return self.title or " against ".join(language.name for language in self.languages)


class TopicSpec(Spec):
    source: SpaceSpec
    comparisons: list[ComparisonSpec] = Field(min_length=1, max_length=50)
    training: Training = Training()
    seeds: list[Seed] = Field([0, 1, 2], min_length=1, description="One sample and run for each.")
    method: str = Field("vecmap", description="The alignment method.")
    method_settings: dict[str, dict[str, Any]] = {}
    seed_pairs: Count = Field(5_000, description="At most. Every map of a comparison gets equally many.")
    retrieval: Retrieval = "nn"

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        if len({comparison.name for comparison in self.comparisons}) < len(self.comparisons):
            raise ValueError("Each comparison needs a title of its own")
        if any(one.name == other.name for one, other in (comparison.languages for comparison in self.comparisons)):
            raise ValueError("The two languages of a comparison need different names")
        return self


def _plan(spec: TopicSpec, inputs: Inputs) -> list[list[Cell]]:
    method = {spec.method: choose(SEEDED, spec.method, "method with seed pairs")}
    settings = method_settings(method, spec.method_settings)[spec.method]
    scoring = spec.method, settings, spec.seed_pairs, spec.retrieval, spec.max_words
    all_runs, scores = [], []
    for number, comparison in enumerate(spec.comparisons, 1):
        source = run_for(f"{number}-source", comparison.source or spec.source, spec.training, inputs, FIXED_SEED)
        one, other = _language_runs(spec, comparison, number, inputs)
        runs = [run for language in (one, other) for condition in language.runs for run in condition]
        languages = LanguagePair(comparison.name, source, (one, other), *scoring)
        cost = costs.translation(source.shape(spec.max_words), spec.method, settings, spec.retrieval) * len(runs)
        all_runs += [source, *runs]
        scores.append(Cell(f"Score {comparison.name}", score_languages, (languages,), cost))
    return [[run.cell() for run in all_runs], scores]


def _language_runs(spec: TopicSpec, comparison: ComparisonSpec, number: int, inputs: Inputs) -> list[LanguageRuns]:
    seeds, full, texts = list(dict.fromkeys(spec.seeds)), [], []
    for language in comparison.languages:
        side = SpaceSpec(corpus=language.corpus, settings=language.settings)
        full.append([run_for(f"{number}-{language.name}-full{s}", side, spec.training, inputs, s) for s in seeds])
        recipe = _recipe(full[-1][0])
        texts.append(Text(recipe.corpus, recipe.encoding, recipe.settings["tokenizer"], recipe.settings["letters"]))
    matching = DocumentMatching(
        (texts[0], texts[1]), replace(inputs, columns=None).lexicon([comparison.titles]) if comparison.titles else None
    )
    tokens = min(runs[0].tokens for runs in full)

    def language_runs(side: int, language: LanguageSpec) -> LanguageRuns:
        train, test = inputs.lexicon(language.train), inputs.lexicon(language.test)
        name = _lemmatizer_name(language, texts[side])
        lemmatizer = Lemmatizer(name, language.code, texts[side], Lexicon(train.pairs + test.pairs))

        def samples(label: str, **kind: Any) -> tuple[StudyRun, ...]:
            recipes = (SampleRecipe(**vars(_recipe(run)), matching=matching, side=side, **kind) for run in full[side])
            prefix = f"{number}-{language.name}-{label}"
            return tuple(
                replace(full[side][0], label=f"{prefix}{recipe.seed}", origin=recipe, tokens=tokens)
                for recipe in recipes
            )

        lemmatized = samples("lemmatised", matched=True, lemmatizer=lemmatizer)
        runs = tuple(full[side]), samples("random", matched=False), samples("matched", matched=True), lemmatized
        return LanguageRuns(language.name, train, test, lemmatizer, runs)

    return [language_runs(side, language) for side, language in enumerate(comparison.languages)]


def _recipe(run: StudyRun) -> Recipe:
    assert isinstance(run.origin, Recipe)
    return run.origin


def _lemmatizer_name(language: LanguageSpec, text: Text) -> LemmatizerName:
    annotated = text.corpus.path.exists() and has_lemmas(text.corpus.path)
    able: dict[LemmatizerName, bool] = {
        "conllu": annotated,
        "simplemma": simplemma_has(language.code),
        "morfessor": True,
    }
    name = language.lemmatizer or next(name for name, can in able.items() if can)
    if name == "simplemma" and not able[name]:
        raise InputError(f'{language.name}: simplemma has no language with the code "{language.code}". Use morfessor.')
    if name == "conllu" and text.corpus.path.exists() and not annotated:
        raise InputError(f"{language.name}: {text.corpus.path.name} is not CoNLL-U with lemmas.")
    return name


TOPIC_CONTROL = Study(
    title="Topic and morphology",
    summary="Gives two languages equal text, then the same documents, then takes away their inflections.",
    paper="Vulić et al., section 4.6 and Table 2",
    model=TopicSpec,
    table="topics",
    plan=_plan,
)
