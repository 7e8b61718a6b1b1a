"""``isocore dictionary``."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from isocore.api.inputs import (
    LexiconLike,
    PathLike,
    SpaceLike,
    as_list,
    check_seed,
    claim_output,
    load_lexicon,
    load_space,
    locate_documents,
)
from isocore.core.arguments import public
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.normalize import DEFAULT_NORMALIZATION, NORMALIZATIONS
from isocore.core.progress import Progress, part, silent
from isocore.core.provenance import provenance
from isocore.core.settings import choose
from isocore.core.space import Space
from isocore.diagnosis.guards import GuardedPair, Lexicons
from isocore.drafting.answers import NO_LEXICON, Answers, Role, WordList
from isocore.drafting.draft import draft
from isocore.drafting.headwords import AUTOMATIC, check_lemmatizer
from isocore.drafting.languages import Languages, Model
from isocore.drafting.result import DictionaryResult
from isocore.drafting.supervision import Supervision
from isocore.evaluation.lexicon_audit import sentence_finding
from isocore.io.assets import ASSETS
from isocore.io.corpora import corpus_files
from isocore.io.files import File
from isocore.io.lexicons.drafts import OwnCells
from isocore.text.tokens import TOKENIZERS
from isocore.training.models import MODEL_FILES, is_model_of, vectors_of
from isocore.word_alignment.bitext import Bitext, Spaces
from isocore.workspace import Workspace, packing
from isocore.workspace.cache import Steps
from isocore.workspace.run_stores import FINAL

DRAFTED_WORDS, MOST_DRAFTED_WORDS = 20_000, 200_000
DEMO, RECORDED_DRAFT = "demo/en-es-small", ASSETS / "dictionaries" / "en-es-small" / "draft.npz"
_WRITERS: dict[str, Callable[[DictionaryResult], bytes]] = {
    ".csv": DictionaryResult.to_csv,
    ".xlsx": DictionaryResult.to_xlsx,
    ".lift": DictionaryResult.to_lift,
    ".html": DictionaryResult.to_html,
}


@public
def dictionary(
    source: SpaceLike | None = None,
    target: SpaceLike | None = None,
    *,
    train: LexiconLike | None = None,
    test: LexiconLike | None = None,
    documents: PathLike | Sequence[PathLike] | None = None,
    accepted: LexiconLike | None = None,
    rejected: LexiconLike | None = None,
    reverse: bool = False,
    whole: bool = False,
    words: int = DRAFTED_WORDS,
    lemmatizer: str = AUTOMATIC,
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
    """Draft a dictionary from a parallel text, from two spaces, or from both, and say what to believe.

    Args:
        source: The space that is translated from: a ``Space``, a vector file, or a name in the workspace. With
            ``documents``, either space or both may be left out.
        target: The space that is translated into, given in the same way.
        train: Seed pairs: a ``Lexicon``, a file, a name in the workspace, a dict, a data frame or a list of pairs. The
            rows of an earlier draft's file keep their statuses, here as in ``accepted`` and ``rejected``, and its
            proposals are left out.
        test: Pairs to score on. Nothing is fitted on them. By default seeds are held out.
        documents: The source's text and its translation: a parallel text in the workspace, one file of pairs (TMX, TSV,
            CSV or ``|||``), two plain files that are aligned line by line, two in USFM, or two with matching ids.
        accepted: Pairs that a speaker has confirmed or supplied.
        rejected: Pairs that a speaker has turned down. They are not proposed again.
        reverse: Translate the other way: from the target's language, or the second text's.
        whole: Fit the weights and the scores with every answer. By default a refit keeps earlier ones, and is quick.
        words: Propose translations for so many of the source's commonest words, and for the test words.
        lemmatizer: What groups forms under headwords: "auto", a language's code such as "es", or "none" to go by shared
            stems and translations, as "auto" does for a language that has no lemmatiser.
        tokenizer: How the documents are split into words: "words", "as-is" or "japanese".
        drop_affixes: Take a shared prefix (/c/ru/) or tags (_NOUN) off the spaces' words.
        normalize: The preprocessing: "none", "unit", "unit-center-unit" (the default) or "iterative".
        seed: Seeds everything random.
        max_words: Use at most this many words of each space, from the top.
        encoding: Of the text files.
        columns: A lexicon file's source and target columns, counted from 1. By default the first two with words.
        sheet: The sheet of a lexicon in a workbook. By default the first with pairs.
        language: The target language, in a dictionary that has several.
        out: A file for the entries: .csv or .xlsx to correct them in, .lift for FieldWorks, or .html to print.
        overwrite: Write the output even over what is there.
        workspace: Where names are looked up, and a fit is kept for the refits. By default ``Workspace()``.
        progress: Called with the share of the work that is done, and what is being done.

    Returns:
        A ``DictionaryResult``: whether it is ``usable``, its scores, ``translate``, and the entries by ``to_frame()``.

    Example:
        >>> import isocore
        >>> draft = isocore.dictionary(documents="demo/bible")
        >>> draft.usable, draft.translate("water")[0][0]
        (True, 'agua')
    """
    check_seed(seed)
    documents = as_list(documents or None)
    check_lemmatizer(lemmatizer)
    split, workspace = choose(TOKENIZERS, tokenizer, "tokenizer"), workspace or Workspace()
    normalize = choose({name: name for name in NORMALIZATIONS}, normalize or DEFAULT_NORMALIZATION, "normalisation")
    if not 1 <= words <= MOST_DRAFTED_WORDS:
        raise InputError(f"`words` must be between 1 and {MOST_DRAFTED_WORDS:,}, not {words:,}.")
    if not documents and (source is None or target is None):
        raise InputError("Give two texts that translate each other as `documents`, or a source and a target space.")
    write = claim_output(out, _WRITERS, [source, target, test, *documents], overwrite=overwrite)

    reading: dict[str, Any] = {"encoding": encoding, "columns": columns, "sheet": sheet, "language": language}
    roles: list[tuple[LexiconLike | None, Role]] = [(train, "seed"), (accepted, "accepted"), (rejected, "rejected")]
    lists = [_word_list(given, role, out, workspace, reading) for given, role in roles]
    lists.append(WordList(NO_LEXICON if test is None else load_lexicon(test, workspace, **reading)))
    left, right = (
        None
        if given is None
        else load_space(given, max_words, encoding, workspace, part(progress, start, start + 0.05))
        for given, start in ((source, 0), (target, 0.05))
    )
    spaces, models = (
        (_usable(left, drop_affixes), _usable(right, drop_affixes)),
        [_model(source, left, workspace), _model(target, right, workspace)],
    )
    texts, encoding = locate_documents(documents, encoding, workspace, spaces) if documents else ((), encoding)

    progress(0.1, "Reading the documents" if texts else "Gathering the evidence")
    steps = Steps(workspace, (_identity(spaces, texts, models), normalize, encoding, split, reverse))
    bitext = steps.kept(partial(Bitext.read, texts, spaces, encoding, split), "bitext") if texts else None
    if reverse:
        spaces, bitext, models = (spaces[1], spaces[0]), bitext and bitext.swapped(), models[::-1]
    languages = Languages.of(spaces, bitext, normalize, steps, part(progress, 0.15, 0.3))
    *lists, tested = (word_list.oriented(*languages.spaces) for word_list in lists)
    seeds = replace(lists[0].seeds, pairs=tuple(pair for word_list in lists for pair in word_list.seeds.pairs))
    answers = sum((word_list.answers for word_list in lists), Answers())
    notes = _notes(languages, seeds, tested.seeds, [word_list.seeds for word_list in (*lists, tested)])

    vectors = _vectors(models[0], steps), _vectors(models[1], steps)
    supervision = Supervision(languages, seeds, tested.seeds, answers, vectors, seed)
    own_cells = sum((word_list.own_cells for word_list in lists), OwnCells())
    result = draft(supervision, own_cells, words, whole, lemmatizer, part(progress, 0.3 if texts else 0.15, 1))
    answered = (Lexicon(answers.pairs(verdict), f"{verdict} entries") for verdict in ("accepted", "rejected"))
    lexicons = filter(None, (seeds, tested.seeds, *answered))
    result = replace(
        result,
        settings={"words": words, "whole": whole, "reverse": reverse, "normalize": normalize, "seed": seed}
        | {"lemmatizer": lemmatizer, "tokenizer": tokenizer, "drop_affixes": drop_affixes, "max_words": max_words},
        notes=(*notes, *(bitext.notes if bitext else ()), *result.notes),
        provenance=provenance([left, right, *lexicons, *((bitext.source, bitext.target) if bitext else ())]),
    )
    if out is not None:
        progress(1, "Writing the draft")
    write(result)
    return result


def _word_list(
    given: LexiconLike | None, role: Role, out: PathLike | None, workspace: Workspace, reading: dict[str, Any]
) -> WordList:
    if not isinstance(given, str | os.PathLike) or not Path(given).is_file():
        return WordList() if given is None else WordList.of(load_lexicon(given, workspace), role)
    found = WordList.read(Path(given), role, **reading)
    if out is not None and Path(out).exists() and Path(out).samefile(given) and not found.carried:
        raise InputError(
            f"{out} is an input too, and the draft would not keep all that it holds. Give `out` another name."
        )
    return found


def _usable(space: Space | None, drop_affixes: bool) -> Space | None:
    if space is None:
        return None
    if not (usable := (space.without_affixes() if drop_affixes else space).without_zero_rows()):
        raise InputError(f"Every vector of {space.name} is all zeros, so there is nothing to align.")
    return usable


def _notes(languages: Languages, seeds: Lexicon, test: Lexicon, read: list[Lexicon]) -> tuple[str, ...]:
    """Return what there is to say of the inputs, and refuse a lexicon of sentences."""
    for lexicon in filter(None, (seeds, test)):
        if sentences := sentence_finding(lexicon, *languages.spaces):
            raise InputError(sentences.text)
    source, target = languages.source, languages.target
    inputs: list[Space | Lexicon] = [*filter(None, (source.given, target.given)), *read]
    notes = [f"{given.name}: {note}" for given in inputs for note in given.notes]
    if source.given and target.given:
        lexicons = Lexicons() if languages.links else Lexicons(seeds or None, test or None)
        notes += GuardedPair.of(source.given, target.given, lexicons, source.normalize, drop_affixes=False).warnings
    if languages.links:
        notes += languages.links.notes
        if seeds and (found := seeds.resolve(*languages.spaces)).dropped:
            notes.append(f"{seeds.name}: {len(found.pairs):,} of its pairs have both words in the texts or the spaces.")
    return tuple(dict.fromkeys(notes))


def _identity(spaces: Spaces, texts: Sequence[Path], models: Sequence[Path | None]) -> list[Any]:
    """The names of a text's files count too, as they can be its documents' ids. A model is too large to digest."""
    return [
        *(space and space.fingerprint for space in spaces),
        *((File.at(text), [file.relative_to(text.parent) for file in corpus_files(text)]) for text in texts),
        *(model and (model.stat().st_size, model.stat().st_mtime_ns) for model in models),
    ]


def _model(given: SpaceLike | None, space: Space | None, workspace: Workspace) -> Path | None:
    """Find the model that a space came from: its own file, the one beside its .vec, or its run's."""
    if given is None or space is None:
        return None
    if not isinstance(given, Space) and (path := Path(given)).is_file():
        places = [path, path.with_suffix(".bin"), *map(path.with_name, MODEL_FILES * (path.stem == FINAL))]
    else:
        owner, _, label = space.name.partition("/")
        run = workspace.folder("runs").items().get(owner) if label == FINAL else None
        places = [run.folder / name for name in MODEL_FILES] if run else []
    return next((place for place in places if place.is_file() and is_model_of(place, space)), None)


def _vectors(model: Path | None, steps: Steps) -> Model | None:
    if model is None:
        return None
    return lambda words: steps.kept(partial(vectors_of, model, words), "vectors", model, words)


@cache
def recorded_draft() -> DictionaryResult:
    """Return the draft of the demo's dictionary, which ``scripts/build_demo.py`` records."""
    return packing.load(RECORDED_DRAFT, Workspace())
