"""``isocore dictionary``."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from isocore.api.dictionary.inputs import identity, notes_on, read_word_list, usable
from isocore.api.dictionary.models import find_model, vectors_from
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
from isocore.core.normalize import DEFAULT_NORMALIZATION as DEFAULT_NORMALIZATION
from isocore.core.normalize import NORMALIZATIONS as NORMALIZATIONS
from isocore.core.normalize import normalization
from isocore.core.progress import Progress, part, silent
from isocore.core.provenance import provenance
from isocore.core.settings import choose
from isocore.core.space import Space as Space
from isocore.diagnosis.guards import GuardedPair as GuardedPair
from isocore.diagnosis.guards import Lexicons as Lexicons
from isocore.drafting.answers import NO_LEXICON, Answers, Role, WordList
from isocore.drafting.draft import draft
from isocore.drafting.headwords import AUTOMATIC, check_lemmatizer
from isocore.drafting.languages import Languages
from isocore.drafting.languages import Model as Model
from isocore.drafting.result import DictionaryResult
from isocore.drafting.supervision import Supervision
from isocore.evaluation.lexicon_audit import sentence_finding as sentence_finding
from isocore.io.assets import ASSETS as ASSETS
from isocore.io.corpora import corpus_files as corpus_files
from isocore.io.files import File as File
from isocore.io.lexicons.drafts import OwnCells
from isocore.text.tokens import TOKENIZERS
from isocore.training.models import MODEL_FILES as MODEL_FILES
from isocore.training.models import is_model_of as is_model_of
from isocore.training.models import vectors_of as vectors_of
from isocore.word_alignment.bitext import Bitext
from isocore.word_alignment.bitext import Spaces as Spaces
from isocore.workspace import Workspace
from isocore.workspace import packing as packing
from isocore.workspace.cache import Steps
from isocore.workspace.run_stores import FINAL as FINAL

DRAFTED_WORDS, MOST_DRAFTED_WORDS = 20_000, 200_000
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
    normalize = normalization(normalize)
    if not 1 <= words <= MOST_DRAFTED_WORDS:
        raise InputError(f"`words` must be between 1 and {MOST_DRAFTED_WORDS:,}, not {words:,}.")
    if not documents and (source is None or target is None):
        raise InputError("Give two texts that translate each other as `documents`, or a source and a target space.")
    write = claim_output(out, _WRITERS, [source, target, test, *documents], overwrite=overwrite)

    reading: dict[str, Any] = {"encoding": encoding, "columns": columns, "sheet": sheet, "language": language}
    roles: list[tuple[LexiconLike | None, Role]] = [(train, "seed"), (accepted, "accepted"), (rejected, "rejected")]
    lists = [read_word_list(given, role, out, workspace, reading) for given, role in roles]
    lists.append(WordList(NO_LEXICON if test is None else load_lexicon(test, workspace, **reading)))
    left, right = (
        None
        if given is None
        else load_space(given, max_words, encoding, workspace, part(progress, start, start + 0.05))
        for given, start in ((source, 0), (target, 0.05))
    )
    spaces = (usable(left, drop_affixes), usable(right, drop_affixes))
    models = [find_model(source, left, workspace), find_model(target, right, workspace)]
    texts, encoding = locate_documents(documents, encoding, workspace, spaces) if documents else ((), encoding)

    progress(0.1, "Reading the documents" if texts else "Gathering the evidence")
    steps = Steps(workspace, (identity(spaces, texts, models), normalize, encoding, split, reverse))
    bitext = steps.kept(partial(Bitext.read, texts, spaces, encoding, split), "bitext") if texts else None
    if reverse:
        spaces, bitext, models = (spaces[1], spaces[0]), bitext and bitext.swapped(), models[::-1]
    languages = Languages.of(spaces, bitext, normalize, steps, part(progress, 0.15, 0.3))
    *lists, tested = (word_list.oriented(*languages.spaces) for word_list in lists)
    seeds = replace(lists[0].seeds, pairs=tuple(pair for word_list in lists for pair in word_list.seeds.pairs))
    answers = sum((word_list.answers for word_list in lists), Answers())
    notes = notes_on(languages, seeds, tested.seeds, [word_list.seeds for word_list in (*lists, tested)])

    vectors = vectors_from(models[0], steps), vectors_from(models[1], steps)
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
