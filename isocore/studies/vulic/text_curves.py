"""Is it the data or the language? Several languages' learning curves, by the recipe and the test of ``whatif``."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from isocore.alignment import SEEDED
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.settings import Settings, choose
from isocore.core.space import Space
from isocore.evaluation.bli.fixed_words import RANK_BANDS, FixedScore, FixedWords, MapRecipe
from isocore.evaluation.bli.scores import THIN_BIN, mean_share
from isocore.evaluation.text_samples import ALGORITHM, TextSamples
from isocore.io.files import File
from isocore.io.temporary import scratch_folder
from isocore.studies.engine.costs import Cost
from isocore.studies.engine.fixed_test import ALL_WORDS
from isocore.studies.engine.runs import SpaceSpec, StudyRun, Training, run_for
from isocore.studies.engine.sizes import tokens_in
from isocore.studies.engine.spec import FIXED_SEED, Files, Methods, SeedCounts, Spec
from isocore.studies.engine.study import Cell, CellFolders, Inputs, Row, Study
from isocore.text.tokens import TokenizerName
from isocore.training import Trainer
from isocore.training.corpus import prepare
from isocore.training.subword_svd import SubwordSvdSettings
from isocore.word_alignment.bitext import Bitext
from isocore.word_alignment.lexicon import surest_links

SAME_TEXT = "p_at_1_same_text"
COMPARED_SEEDS = 250
"""The seed pairs with which Testaments are compared. Each of the recorded ones has so many."""

_COMPARED_WIDTH = 50
_TESTAMENT_VERSES = range(7_000, 8_100)
_SECONDS_PER_TOKEN, _SECONDS_PER_MAP = 1e-5, 0.4


class TextSpec(Settings):
    name: str = Field(min_length=1, max_length=60)
    corpus: str
    lexicon: Files = Field([], description="A third of its words is the test.")


class TextCurvesSpec(Spec):
    source: SpaceSpec
    targets: list[TextSpec] = Field(min_length=1)
    english_bible: str | None = Field(
        None,
        description="With it, each corpus is a Bible: its New Testament is used, and the word links are the lexicon.",
    )
    halvings: int = Field(4, ge=0, le=12, description="How many smaller samples, each half of the next.")
    methods: Methods = ["vecmap"]
    seed_pairs: SeedCounts = [5_000]
    tokenizer: TokenizerName = "words"

    @model_validator(mode="after")
    def _has_one_kind_of_lexicon(self) -> Self:
        if any(bool(target.lexicon) == bool(self.english_bible) for target in self.targets):
            raise ValueError("Give either a lexicon for each target, or english_bible")
        if len({target.name for target in self.targets}) < len(self.targets):
            raise ValueError("Each target needs a name of its own")
        return self


@dataclass(frozen=True)
class CurveGrid:
    """The conditions under which a text is scored."""

    halvings: int
    methods: tuple[str, ...]
    seed_pairs: tuple[int, ...]
    tokenizer: str = "words"

    def rows(self, source: Space, text: Path, encoding: str, lexicon: Lexicon) -> Iterator[Row]:
        with scratch_folder() as scratch:
            samples = TextSamples.read(text, scratch, encoding, self.tokenizer, seed=0)
            on_all = samples.train(samples.corpus)
            fixed = FixedWords.split(source, on_all.space, lexicon, seed=0)
            for share in (*samples.shares(self.halvings), 1):
                trained = on_all if share == 1 else samples.train(samples.sample(share))
                yield from ({"tokens": trained.tokens} | row for row in self._scores(fixed, trained.space))

    def _scores(self, fixed: FixedWords, target: Space) -> Iterator[Row]:
        protocol, bands = fixed.protocol(fixed.source, target), fixed.bands
        for method in self.methods:
            for count in self.seed_pairs:
                score = fixed.score(fixed.source, target, MapRecipe(method), protocol and protocol.limited(count), 0)
                columns = {"method": method, "seed_pairs": count}
                yield columns | {"bin": ALL_WORDS, "measure": "usable_seeds", "value": score.seed_pairs}
                for label, hits in {
                    ALL_WORDS: score.hits,
                    **{band: score.hits[bands == band] for band in RANK_BANDS},
                }.items():
                    if len(hits) >= THIN_BIN:
                        estimate = vars(mean_share(hits.astype(float)))
                        yield columns | {"bin": label, "measure": "p_at_1_fixed_test", "count": len(hits)} | estimate


@dataclass(frozen=True, eq=False)
class NewTestament:
    """A New Testament with English beside it."""

    verses: Bitext

    @classmethod
    def within(cls, bible: Bitext) -> "NewTestament | None":
        """Find it in a text whose source is English. Its first verse and its last both name Jesus."""
        naming = [place for place, passage in enumerate(bible.source.passages) if "jesus" in passage.lower()]
        places = range(naming[0], naming[-1] + 1) if naming else range(0)
        return cls(bible.take(places)) if len(places) in _TESTAMENT_VERSES else None

    @cached_property
    def links(self) -> Lexicon:
        return surest_links(self.verses, self.verses.target.name)

    def on_the_same_text(self) -> FixedScore:
        """Train both languages on it, in dimensions that ``COMPARED_SEEDS`` can fix, and score them on its links."""
        trainer = Trainer.choose(
            ALGORITHM, SubwordSvdSettings(dim=_COMPARED_WIDTH), engine=None, snapshots=False, seed=0
        )
        with scratch_folder() as scratch:
            corpora = (
                prepare(side.sentences(), scratch, name=side.name, min_count=trainer.settings.min_count, hold_out=False)
                for side in (self.verses.source, self.verses.target)
            )
            source, target = (next(trainer.train(corpus)).space for corpus in corpora)
        fixed = FixedWords.split(source, target, self.links, seed=0)
        protocol = fixed.protocol(source, target)
        return fixed.score(source, target, MapRecipe(), protocol and protocol.limited(COMPARED_SEEDS), 0)

    def rows(self, source: Space, grid: CurveGrid) -> Iterator[Row]:
        with scratch_folder() as scratch:
            (text := scratch / "testament.txt").write_text("\n".join(self.verses.target.passages), "utf-8", "replace")
            yield from grid.rows(source, text, "utf-8", self.links)
        score, about = self.on_the_same_text(), {"tokens": len(self.verses.target.tokens), "bin": ALL_WORDS}
        yield about | {"measure": "word_forms", "value": len(self.verses.target.words)}
        yield (
            about
            | {"measure": SAME_TEXT, "seed_pairs": score.seed_pairs, "count": len(score.ranks)}
            | vars(score.precision)
        )


def score_language(
    folders: CellFolders,
    source: StudyRun,
    name: str,
    texts: tuple[File, ...],
    encoding: str,
    lexicon: Lexicon,
    grid: CurveGrid,
) -> list[Row]:
    """Measure one language's curve. ``texts`` are its corpus, or the English Bible and its own."""
    space, paths = source.final(folders), tuple(text.path for text in texts)
    if len(paths) == 1:
        rows = list(grid.rows(space, paths[0], encoding, lexicon))
    elif testament := NewTestament.within(Bitext.read(paths, encoding=encoding)):
        rows = list(testament.rows(space, grid))
    else:
        raise InputError(f"{paths[0].name} and {paths[1].name} have no New Testament in common.")
    return [{"language": name, "seed": 0} | row for row in rows]


def _plan(spec: TextCurvesSpec, inputs: Inputs) -> list[list[Cell]]:
    source = run_for("source", spec.source, Training(algorithm=ALGORITHM), inputs, FIXED_SEED)
    for method in spec.methods:
        choose(SEEDED, method, "method with seed pairs")
    grid = CurveGrid(spec.halvings, tuple(spec.methods), tuple(sorted(set(spec.seed_pairs))), spec.tokenizer)
    maps, cells = (spec.halvings + 1) * len(grid.methods) * len(grid.seed_pairs), []
    for target in spec.targets:
        located = {name: inputs.corpus(name) for name in filter(None, (spec.english_bible, target.corpus))}
        for name in (name for name, (path, _) in located.items() if path is None):
            inputs.missing(name)
        texts = tuple(inputs.file(path) for path, _ in located.values() if path)
        path, encoding = located[target.corpus]
        tokens = tokens_in(texts[-1], encoding, spec.tokenizer) if path else inputs.corpus_tokens.get(target.corpus, 0)
        arguments = source, target.name, texts, encoding, inputs.lexicon(target.lexicon), grid
        cost = Cost(_SECONDS_PER_TOKEN * tokens + _SECONDS_PER_MAP * maps, 8e8)
        cells.append(Cell(f"Score {target.name}", score_language, arguments, cost))
    return [[source.cell()], cells]


TEXT_CURVES = Study(
    title="The data or the language?",
    summary="Sets several languages' learning curves side by side, as What if measures them.",
    paper="After Vulić et al., Figure 1",
    model=TextCurvesSpec,
    table="texts",
    measures=("p_at_1_fixed_test",),
    plan=_plan,
)
