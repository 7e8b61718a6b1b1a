"""``isocore dictionary``."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, get_args

import numpy as np

from isocore.api.inputs import LexiconLike, PathLike, SpaceLike, check_seed, load_lexicon, load_space, locate_documents
from isocore.core.arguments import public
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.normalize import DEFAULT_NORMALIZATION
from isocore.core.progress import Progress, part, silent
from isocore.core.provenance import provenance
from isocore.core.settings import choose
from isocore.core.space import Space
from isocore.diagnosis.guards import GuardedPair, Lexicons
from isocore.drafting.bitext import Bitext
from isocore.drafting.entries import Entries
from isocore.drafting.languages import Model
from isocore.drafting.materials import NO_LEXICON, Materials
from isocore.drafting.questions import by_coverage
from isocore.drafting.refit import fit
from isocore.drafting.result import DictionaryResult
from isocore.io.assets import ASSETS
from isocore.io.atomic import aside, claim_file
from isocore.io.corpora import corpus_files
from isocore.io.files import File
from isocore.io.lexicons import choose_part, lexicon_from_table, read_parts
from isocore.io.lexicons.drafts import draft_rows, is_draft
from isocore.io.vectors import fasttext_bin
from isocore.text.tokens import TokenizerName
from isocore.workspace import Workspace, packing
from isocore.workspace.cache import Steps
from isocore.workspace.run_stores import FINAL, MODEL_FILE

DRAFTED_WORDS, MOST_DRAFTED_WORDS = 20_000, 200_000
DEMO, RECORDED_DRAFT = "demo/en-es-small", ASSETS / "dictionaries" / "en-es-small" / "draft.npz"
_TOKENIZERS: dict[str, TokenizerName] = {name: name for name in get_args(TokenizerName)}
_QUESTIONS = 20
_WRITERS = {".csv": DictionaryResult.to_csv, ".xlsx": DictionaryResult.to_xlsx}


@public
def dictionary(
    source: SpaceLike,
    target: SpaceLike,
    *,
    train: LexiconLike | None = None,
    test: LexiconLike | None = None,
    documents: PathLike | Sequence[PathLike] | None = None,
    accepted: LexiconLike | None = None,
    rejected: LexiconLike | None = None,
    whole: bool = False,
    words: int = DRAFTED_WORDS,
    tokenizer: str = "words",
    drop_affixes: bool = False,
    normalize: str | None = None,
    seed: int = 0,
    max_words: int = DEFAULT_MAX_WORDS,
    encoding: str = "utf-8",
    columns: tuple[int | str, int | str] | None = None,
    sheet: str | None = None,
    language: str | None = None,
    out: PathLike | None = None,
    overwrite: bool = False,
    workspace: Workspace | None = None,
    progress: Progress = silent,
) -> DictionaryResult:
    """Draft a dictionary from the map, word forms, spelling, frequency and parallel text, and say what to believe.

    Args:
        source: The space that is translated from: a ``Space``, a vector file, or a name in the workspace.
        target: The space that is translated into, given in the same way.
        train: Seed pairs: a ``Lexicon``, a file, a name in the workspace, a dict, a data frame or a list of pairs. Of
            an earlier draft's file, the seeds and the accepted and rejected entries are taken.
        test: Pairs to score on. Nothing is fitted on them. By default seeds are held out.
        documents: The source's text and its translation: a parallel text in the workspace, one file of pairs (TMX, TSV,
            CSV or ``|||``), two plain files that are aligned line by line, two in USFM, or two with matching ids.
        accepted: Pairs that a speaker has confirmed or supplied.
        rejected: Pairs that a speaker has turned down. They are not proposed again.
        whole: Fit the weights and the scores with every answer. By default a refit keeps earlier ones, and is quick.
        words: Propose translations for so many of the source's words, from the top, and for the test words.
        tokenizer: How the documents are split into words: "words", "as-is" or "japanese".
        drop_affixes: Take a shared prefix (/c/ru/) or tags (_NOUN) off the spaces' words.
        normalize: The preprocessing: "none", "unit", "unit-center-unit" (the default) or "iterative".
        seed: Seeds everything random.
        max_words: Use at most this many words of each space, from the top.
        encoding: Of the text files.
        columns: A lexicon file's source and target columns, counted from 1. By default the first two with words.
        sheet: The sheet of a lexicon in a workbook. By default the first with pairs.
        language: The target language, in a dictionary that has several.
        out: A .csv or .xlsx file for the entries.
        overwrite: Write the output even over what is there.
        workspace: Where names are looked up, and a fit is kept for the refits. By default ``Workspace()``.
        progress: Called with the share of the work that is done, and what is being done.

    Returns:
        A ``DictionaryResult``: whether it is ``usable``, its scores, ``translate``, and the entries by ``to_frame()``.

    Example:
        >>> import isocore
        >>> draft = isocore.dictionary("demo/en", "demo/es", train="demo/en-es", max_words=1000)
        >>> draft.usable, draft.translate("same")[0][0]
        (True, 'mismo')
    """
    check_seed(seed)
    normalize, split = normalize or DEFAULT_NORMALIZATION, choose(_TOKENIZERS, tokenizer, "tokenizer")
    if not 1 <= words <= MOST_DRAFTED_WORDS:
        raise InputError(f"`words` must be between 1 and {MOST_DRAFTED_WORDS:,}, not {words:,}.")
    if out is not None:
        _claim(Path(out), overwrite)

    reading: dict[str, Any] = {"encoding": encoding, "columns": columns, "sheet": sheet, "language": language}
    seeds, *answers = _seeds_and_answers(train, workspace, reading)
    tested, yes, no = (
        None if own is None else load_lexicon(own, workspace, **reading) for own in (test, accepted, rejected)
    )
    left = load_space(source, max_words, encoding, workspace, part(progress, 0, 0.05))
    right = load_space(target, max_words, encoding, workspace, part(progress, 0.05, 0.1))
    pair = GuardedPair.of(left, right, Lexicons(seeds, tested), normalize, drop_affixes)
    pair.require_vectors()
    if sentences := next((finding for finding in pair.findings if finding.code == "sentences"), None):
        raise InputError(sentences.text)
    texts, encoding = locate_documents(documents, encoding, workspace, pair.source) if documents else (None, encoding)
    progress(0.1, "Reading the documents" if texts else "Gathering the evidence")
    models = _model(source, left, workspace), _model(target, right, workspace)
    spaces = pair.source, pair.target
    steps = Steps(workspace or Workspace(), (_identity(spaces, texts, models), normalize, encoding, split))
    materials = Materials(
        source=pair.source,
        target=pair.target,
        train=pair.lexicons.train or NO_LEXICON,
        test=pair.lexicons.test or NO_LEXICON,
        accepted=Lexicon(answers[0].pairs + (yes or NO_LEXICON).pairs, "accepted entries"),
        rejected=Lexicon(answers[1].pairs + (no or NO_LEXICON).pairs, "rejected entries"),
        bitext=steps.kept(partial(Bitext.read, texts, spaces, encoding, split), "bitext") if texts else None,
        models=(_vectors(models[0], steps), _vectors(models[1], steps)),
        normalize=normalize,
        seed=seed,
        steps=steps,
    )
    inputs = [left, right, seeds, tested, materials.accepted or None, materials.rejected or None]
    result = _draft(materials, words, whole, part(progress, 0.15, 1))
    result = replace(
        result,
        settings=result.settings | {"tokenizer": tokenizer, "drop_affixes": drop_affixes, "max_words": max_words},
        notes=(*pair.warnings, *result.notes),
        provenance=provenance([*inputs, *((own.source, own.target) if (own := materials.bitext) else ())]),
    )
    if out is not None:
        progress(1, "Writing the draft")
        content = _WRITERS[Path(out).suffix.lower()](result)
        _claim(Path(out), overwrite)  # another command may have written it in the meantime
        with aside(Path(out)) as file:
            file.write_bytes(content)
    return result


def _draft(materials: Materials, words: int, whole: bool, progress: Progress) -> DictionaryResult:
    fitted, source = fit(materials, words, whole, progress), materials.source
    given = tuple((*pair, status) for pair, status in materials.given.items())
    proposed = tuple(source.words[row] for row in fitted.shortlist.queries)
    seeds = np.unique(materials.seeds.pairs.source)
    asked = by_coverage(materials.languages.source.space, seeds, fitted.shortlist, _QUESTIONS)
    return DictionaryResult(
        source.name,
        materials.target.name,
        Entries(given, proposed, materials.target.words, fitted.shortlist, fitted.kinds, materials.glossed),
        fitted.evaluation,
        fitted.calibrated,
        tuple(source.words[row] for row in asked),
        len(materials.seeds.pairs),
        len(fitted.found),
        {"words": words, "whole": whole, "normalize": materials.normalize, "seed": materials.seed},
        materials.notes,
        {},
        fitted.unweighed,
    )


def _identity(spaces: Sequence[Space], texts: Sequence[Path] | None, models: Sequence[Path | None]) -> list[Any]:
    """The names of a text's files count too, as they can be its documents' ids. A model is too large to digest."""
    return [
        *(own.fingerprint for own in spaces),
        *((File.at(own), [file.relative_to(own.parent) for file in corpus_files(own)]) for own in texts or ()),
        *(own and (own.stat().st_size, own.stat().st_mtime_ns) for own in models),
    ]


def _claim(out: Path, overwrite: bool) -> None:
    if out.suffix.lower() not in _WRITERS:
        raise InputError(f"{out}: `out` must end in .csv or .xlsx.")
    claim_file(out, overwrite=overwrite)


def _seeds_and_answers(
    train: LexiconLike | None, workspace: Workspace | None, reading: dict[str, Any]
) -> tuple[Lexicon | None, Lexicon, Lexicon]:
    """An earlier draft's proposals are no seeds: it would only confirm itself."""
    if not isinstance(train, str | os.PathLike) or not Path(train).is_file():
        return None if train is None else load_lexicon(train, workspace), NO_LEXICON, NO_LEXICON
    kind, tables = read_parts(Path(train), reading["encoding"], reading["language"])
    if not is_draft(table := choose_part(kind, tables, reading[kind])):
        return lexicon_from_table(table, columns=reading["columns"]), NO_LEXICON, NO_LEXICON
    rows = list(draft_rows(table, first_proposals=False))
    seeds, accepted, rejected = (
        Lexicon(tuple(row.pair for row in rows if row.status == status), Path(train).stem, table.name, table.notes)
        for status in ("seed", "accepted", "rejected")
    )
    return seeds or None, accepted, rejected


def _model(given: SpaceLike, space: Space, workspace: Workspace | None) -> Path | None:
    """Find the fastText model that a space came from: its own file, the .bin beside its .vec, or its run's."""
    if not isinstance(given, Space) and (path := Path(given)).is_file():
        places = [path, path.with_suffix(".bin"), *[path.with_name(MODEL_FILE)] * (path.stem == FINAL)]
    else:
        workspace, (owner, _, label) = workspace or Workspace(), space.name.partition("/")
        run = workspace.folder("runs").items().get(owner) if label == FINAL else None
        places = [run.folder / MODEL_FILE] if run else []
    return next((own for own in places if own.is_file() and fasttext_bin.is_model_of(own, space)), None)


def _vectors(model: Path | None, steps: Steps) -> Model | None:
    if model is None:
        return None
    return lambda words: steps.kept(partial(fasttext_bin.vectors_of, model, words), "vectors", model, words)


@cache
def recorded_draft() -> DictionaryResult:
    """Return the draft of the demo's dictionary, which ``scripts/build_demo.py`` records."""
    return packing.load(RECORDED_DRAFT, Workspace())
