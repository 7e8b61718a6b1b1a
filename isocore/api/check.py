"""``isocore check``."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeAlias

from isocore.api.command import command_line
from isocore.api.inputs import (
    LexiconLike,
    LexiconsLike,
    PathLike,
    SpaceLike,
    as_list,
    check_seed,
    claim_output,
    corpus_name,
    load_lexicon,
    load_lexicons,
    load_space,
    locate_corpus,
)
from isocore.api.report import html_report
from isocore.api.texts.links import linked_lexicon
from isocore.core.arguments import public
from isocore.core.display.finding import Finding
from isocore.core.display.numbers import parse_count
from isocore.core.display.plurals import counted
from isocore.core.errors import InputError
from isocore.core.kernel.similarity import RETRIEVALS
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.normalize import normalization
from isocore.core.progress import Progress, part, silent
from isocore.core.provenance import Input, provenance
from isocore.core.settings import one_of
from isocore.core.space import Space
from isocore.diagnosis.guards import GuardedPair, Lexicons
from isocore.diagnosis.pair_check import PairCheck
from isocore.diagnosis.remedies.control import trained_control
from isocore.diagnosis.result import CheckResult, Diagnosis
from isocore.io.files import File
from isocore.workspace import Workspace

Writer: TypeAlias = Callable[[CheckResult], bytes]

_TABLES: dict[str, Writer] = {".csv": CheckResult.to_csv, ".tex": lambda result: result.to_latex().encode()}


@public
def check(
    source: SpaceLike,
    target: SpaceLike | Sequence[SpaceLike],
    *more_targets: SpaceLike,
    train: LexiconsLike = None,
    test: LexiconsLike = None,
    lexicon: LexiconsLike = None,
    documents: PathLike | Sequence[PathLike] | None = None,
    keep_leakage: bool = False,
    drop_affixes: bool = False,
    tokens: int | str | Sequence[int | str] | None = None,
    control_corpus: PathLike | None = None,
    control_lexicon: LexiconLike | None = None,
    remedies: bool = True,
    retrieval: str = "nn",
    normalize: str | None = None,
    seed: int = 0,
    max_words: int = DEFAULT_MAX_WORDS,
    encoding: str = "utf-8",
    columns: tuple[int | str, int | str] | None = None,
    sheet: str | None = None,
    language: str | None = None,
    report: PathLike | None = None,
    table: PathLike | None = None,
    overwrite: bool = False,
    workspace: Workspace | None = None,
    progress: Progress = silent,
) -> CheckResult:
    """Say whether ``source`` can be aligned with each target, why, and what would help.

    Lexicons may be left out. They and ``tokens`` are given once for all targets, or as a list with one for each. Among
    several targets, one that cannot be read gets a row with the reason.

    Args:
        source: The space that is translated from: a ``Space``, a vector file, or a name in the workspace.
        target: The space that is translated into, given in the same way, or a list of them.
        more_targets: Further targets.
        train: Seed pairs, used whole: a ``Lexicon``, a file, a name in the workspace, a dict, a data frame or a list of
            pairs.
        test: Test pairs, used whole.
        lexicon: Pairs to be split by source word into seeds and a test, in place of ``train`` and ``test``.
        documents: A parallel text for one target, as ``dictionary`` takes it. Its surest word links stand in for
            ``lexicon``, or beside ``test`` for ``train``.
        keep_leakage: Leave test words among the seeds, which flatters the scores.
        drop_affixes: Take a shared prefix (/c/ru/) or tags (_NOUN) off the spaces' words.
        tokens: The size of a target's corpus, such as "400k". The score is then set beside Spanish with as little text.
        control_corpus: A corpus to train that control on, in place of the recorded Spanish: a path or a stored text.
        control_lexicon: Pairs from the source into that corpus's language.
        remedies: Whether to try what would help, which takes most of the time.
        retrieval: "nn" ranks translations by cosine. "csls" marks down the words that are near to everything.
        normalize: The preprocessing: "none", "unit", "unit-center-unit" (the default) or "iterative".
        seed: Seeds everything random.
        max_words: Use at most this many words of each space, from the top.
        encoding: Of the text files.
        columns: A lexicon file's source and target columns, counted from 1. By default the first two with words.
        sheet: The sheet of a lexicon in a workbook. By default the first with pairs.
        language: The target language, in a dictionary that has several.
        report: An HTML file to write.
        table: A .csv or .tex file to write, with a row for each target.
        overwrite: Write the output even over what is there.
        workspace: Where names are looked up. By default ``Workspace()``.
        progress: Called with the share of the work that is done, and what is being done.

    Returns:
        A ``CheckResult``, whose ``pairs`` hold a ``Diagnosis`` for each target: its ``verdict``, ``reasons`` and
        ``advice``.

    Example:
        >>> import isocore
        >>> isocore.check("demo/en", "demo/es", lexicon="demo/en-es", max_words=2000, remedies=False).verdict
        'aligns'
    """
    check_seed(seed)
    documents = as_list(documents or None)
    reading = {"encoding": encoding, "columns": columns, "sheet": sheet, "language": language}
    targets = [*([target] if isinstance(target, Space | str | os.PathLike) else target), *more_targets]
    normalize = normalization(normalize)
    chosen_retrieval = one_of(RETRIEVALS, retrieval, "retrieval")
    given = {"train": train, "test": test, "lexicon": lexicon, "tokens": tokens}
    each = {flag: _for_each(flag, value, len(targets)) for flag, value in given.items()}
    sizes = [None if size is None else parse_count(size) for size in each["tokens"]]
    if not targets:
        raise InputError("Give at least one target.")
    if lexicon is not None and (train is not None or test is not None):
        raise InputError("Give either `lexicon`, which is split, or `train` and `test`, but not both.")
    if documents and (lexicon is not None or train is not None or len(targets) > 1):
        raise InputError("`documents` stand in for the lexicon of one target. Give them without `lexicon` and `train`.")
    if (control_corpus is None) != (control_lexicon is None) or (control_corpus is not None and tokens is None):
        raise InputError("A control of your own needs all of `control_corpus`, `control_lexicon` and `tokens`.")
    read = [source, *targets, *chain(*each.values()), *documents, control_lexicon]
    any_ending = {Path(report or "").suffix.lower(): html_report}
    write_report = claim_output(report, any_ending, read, overwrite=overwrite)
    write_table = claim_output(table, _TABLES, read, overwrite=overwrite)

    left = load_space(source, max_words, encoding, workspace, part(progress, 0, 0.1))
    inputs: list[Input] = [left]
    control = None
    if control_corpus is not None and control_lexicon is not None:
        corpus, its_encoding = locate_corpus(control_corpus, encoding, workspace)
        known, step = load_lexicon(control_lexicon, workspace, encoding=encoding), part(progress, 0.7, 1)
        reading_it: dict[str, Any] = {"name": corpus_name(control_corpus), "encoding": its_encoding}
        control = partial(trained_control, left, corpus, known, **reading_it, progress=step)
        inputs += [File.at(corpus), known]
    how: dict[str, Any] = {"normalize": normalize, "retrieval": chosen_retrieval, "seed": seed}
    pair_check = PairCheck(**how, keep_leakage=keep_leakage, remedies=remedies, own_control=control)

    def diagnose(place: int) -> Diagnosis:
        step = part(progress, 0.1 + 0.9 * place / len(targets), 0.1 + 0.9 * (place + 1) / len(targets))
        try:
            lexicons = load_lexicons((each[flag][place] for flag in ("train", "test", "lexicon")), workspace, **reading)
            right = load_space(targets[place], max_words, encoding, workspace, part(step, 0, 0.1))
            if documents:
                linked = linked_lexicon(left, right, documents, encoding, workspace, part(step, 0.05, 0.1))
                lexicons = Lexicons(linked, lexicons.test) if lexicons.test else Lexicons(unsplit=linked)
            pair = GuardedPair.of(left, right, lexicons, how["normalize"], drop_affixes)
        except InputError as error:
            if len(targets) == 1:
                raise
            failed = targets[place]
            name = failed.name if isinstance(failed, Space) else str(failed)
            return Diagnosis(name, None, (Finding("unreadable", str(error)),))
        inputs.extend([right, *lexicons.given])
        found = pair_check.diagnose(pair, sizes[place], part(step, 0.1, 1))
        if (aligned := found.aligned) is None:
            return found
        stamped = replace(aligned.alignment, provenance=provenance([left, right, *lexicons.given]))
        return replace(found, aligned=replace(aligned, alignment=stamped, notes=(*pair.warnings, *aligned.notes)))

    pairs = tuple(map(diagnose, range(len(targets))))
    settings = how | {"max_words": max_words, "encoding": encoding}
    settings |= {"keep_leakage": bool(keep_leakage), "drop_affixes": bool(drop_affixes)}
    flags = each | {"control_corpus": control_corpus, "control_lexicon": [control_lexicon]} | settings | reading
    flags |= {"columns": columns and "{},{}".format(*columns), "no_remedies": not remedies}
    flags |= {"documents": documents}
    command = command_line("check", [source, *targets], flags, workspace)
    settings |= {"remedies": remedies, "tokens": sizes}
    result = CheckResult(left.name, pairs, settings, command, provenance(inputs))
    write_report(result)
    write_table(result)
    return result


def _for_each(flag: str, value: Any, count: int) -> list[Any]:
    """Return an argument's value for each of ``count`` targets, from one value or a list of so many."""
    values = as_list(value) or [None]
    if len(values) not in (1, count):
        raise InputError(
            f"`{flag}` is given {len(values)} times for {counted(count, 'target')}. Give it once, or once for each."
        )
    return values * (count // len(values))
