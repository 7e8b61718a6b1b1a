"""``isocore whatif``."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from isocore.api.inputs import (
    LexiconLike,
    PathLike,
    SpaceLike,
    as_list,
    check_seed,
    claim_output,
    load_lexicons,
    load_space,
)
from isocore.api.report import what_if_report
from isocore.api.texts.applying import KeptNames, with_commands
from isocore.api.texts.applying import keep as keep_spaces
from isocore.api.texts.inquiries import InquiryReader
from isocore.core.arguments import public
from isocore.core.display.numbers import parse_count, split_counts
from isocore.core.errors import InputError
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.normalize import normalization
from isocore.core.progress import Progress, part, silent
from isocore.core.settings import choose, one_of
from isocore.evaluation.forecast import MOST_TEXT, MOST_TEXT_ON_LINKS
from isocore.io.assets import ASSETS
from isocore.io.temporary import scratch_folder
from isocore.text.tokens import TOKENIZERS
from isocore.what_if.curve import CurveObserver
from isocore.what_if.options import CODES, ON_REQUEST
from isocore.what_if.result import WhatIfResult
from isocore.workspace import Workspace, packing

RECORDED_EXAMPLE = ASSETS / "what-if.npz"

_TIMES_THE_TEXT = 2, 4, 8


@public
def whatif(
    source: SpaceLike,
    text: PathLike | None = None,
    *,
    train: LexiconLike | None = None,
    test: LexiconLike | None = None,
    lexicon: LexiconLike | None = None,
    source_text: PathLike | None = None,
    documents: PathLike | Sequence[PathLike] | None = None,
    to: str | int | Sequence[int | str] = (),
    goal: float | None = None,
    also: str | Sequence[str] = (),
    name: str | None = None,
    keep: str | None = None,
    tokenizer: str = "words",
    normalize: str | None = None,
    seed: int = 0,
    max_words: int = DEFAULT_MAX_WORDS,
    encoding: str = "utf-8",
    columns: tuple[int | str, int | str] | None = None,
    sheet: str | None = None,
    language: str | None = None,
    report: PathLike | None = None,
    overwrite: bool = False,
    workspace: Workspace | None = None,
    progress: Progress = silent,
    observe: CurveObserver | None = None,
) -> WhatIfResult:
    """Measure on a text what would help it to align, and forecast what more text would buy.

    Args:
        source: The space that is translated from: a ``Space``, a vector file, or a name in the workspace.
        text: A corpus in the target language: a path or a stored text. By default the target's side of ``documents``.
        train: Seed pairs: a ``Lexicon``, a file, a name in the workspace, a dict, a data frame or a list of pairs.
        test: Test pairs.
        lexicon: Pairs of which a third of the source words becomes the test, in place of ``train`` and ``test``.
        source_text: A corpus in the source's language on the same subject. By default that side of ``documents``.
        documents: A parallel text, as ``dictionary`` takes it. Without a word list, its surest word links are one.
        to: The numbers of tokens to forecast, such as "2M,5M". By default 2, 4 and 8 times the text.
        goal: A P@1 on the fixed test, to be told how much text it needs.
        also: Slow options to measure too: "fasttext", and "longer" for three times its epochs.
        name: Keep the best option's spaces in the workspace under this name, with the seeds and the test.
        keep: The code of another option to keep under ``name``.
        tokenizer: How the texts are split into words: "words", "as-is" or "japanese".
        normalize: The preprocessing: "none", "unit", "unit-center-unit" (the default) or "iterative".
        seed: Seeds everything random.
        max_words: Use at most this many words of the source, from the top.
        encoding: Of the text files.
        columns: A lexicon file's source and target columns, counted from 1. By default the first two with words.
        sheet: The sheet of a lexicon in a workbook. By default the first with pairs.
        language: The target language, in a dictionary that has several.
        report: An HTML file to write.
        overwrite: Write the output even over what is there.
        workspace: Where names are looked up, and spaces are kept. By default ``Workspace()``.
        progress: Called with the share of the work that is done, and what is being done.
        observe: Called with the number of the curve's points, and those points, whenever one is added.

    Returns:
        A ``WhatIfResult``: the ``verdict``, the ``curve``, the ``forecast``, and the ``options`` with the best first.

    Example:
        >>> import isocore
        >>> result = isocore.whatif("demo/en", documents="demo/bible", lexicon="demo/en-es")  # doctest: +SKIP
        >>> result.options[0].text, result.forecast.at(4), result.needed_for(0.2)  # doctest: +SKIP
    """
    check_seed(seed)
    documents = as_list(documents or None)
    home, requested = workspace or Workspace(), tuple(dict.fromkeys(as_list(also)))
    normalize = normalization(normalize)
    split = choose(TOKENIZERS, tokenizer, "tokenizer")
    asked = sorted({parse_count(size) for size in (split_counts(to) if isinstance(to, str) else as_list(to))})
    _check_requests(requested, goal, name, keep)
    if not documents and (text is None or (train is None and test is None and lexicon is None)):
        raise InputError("Give a text with a word list as `lexicon`, or a parallel text as `documents`.")
    if name is not None:
        KeptNames(name).claim(home, overwrite=overwrite)
    read = [source, text, source_text, train, test, lexicon, *documents]
    write_report = claim_output(report, {".html": what_if_report}, read, overwrite=overwrite)
    reading: dict[str, Any] = {"columns": columns, "sheet": sheet, "language": language}
    lexicons = load_lexicons((train, test, lexicon), home, encoding=encoding, **reading)
    space = load_space(source, max_words, encoding, home, part(progress, 0, 0.02)).without_zero_rows()

    with scratch_folder() as scratch:
        reader, step = InquiryReader(encoding, split, normalize, seed, home, scratch), part(progress, 0.02, 0.05)
        inquiry = reader.read(space, (source_text, text), documents, lexicons, step)
        sizes = _sizes(
            asked, inquiry.samples.corpus.tokens, MOST_TEXT_ON_LINKS if inquiry.draft_on_links else MOST_TEXT
        )
        result = inquiry.run(sizes, goal, requested, part(progress, 0.05, 0.9 if name else 1), observe)
        if name is not None:
            storing: dict[str, Any] = {"seed": seed, "overwrite": overwrite, "progress": part(progress, 0.9, 1)}
            setup, lists = result.setup_of(keep), (result.seeds, result.test)
            result = replace(result, kept=keep_spaces(result.texts, setup, lists, name, workspace=home, **storing))

    settings = {"tokenizer": tokenizer, "normalize": normalize, "seed": seed, "max_words": max_words}
    result = replace(result, settings=settings | {"encoding": encoding, "also": list(requested)})
    reading["columns"] = columns and "{},{}".format(*columns)
    listed = {key: [value] for key, value in ({"train": train, "test": test, "lexicon": lexicon} | reading).items()}
    result = with_commands(result, (source, text, source_text), listed, workspace)
    write_report(result)
    return result


@cache
def recorded_example() -> WhatIfResult:
    """Return the what-if of the demo's parallel text, which ``scripts/build_demo.py`` records."""
    return packing.load(RECORDED_EXAMPLE, Workspace())


def _check_requests(requested: Sequence[str], goal: float | None, name: str | None, keep: str | None) -> None:
    for code in requested:
        choose(ON_REQUEST, code, "slow option")
    if goal is not None and not 0 < goal < 1:
        raise InputError(f"`goal` is a P@1 between 0 and 1, such as 0.2, and not {goal:g}.")
    if keep is not None:
        one_of(CODES, keep, "option")
        if name is None:
            raise InputError("`keep` needs `name`, under which the spaces are kept.")


def _sizes(asked: Sequence[int], tokens: int, reach: int) -> tuple[int, ...]:
    if outside := [size for size in asked if not tokens < size <= reach * tokens]:
        raise InputError(
            f"The text has {tokens:,} tokens, so `to` must be above that and at most {reach} times as much, and "
            f"not {outside[0]:,}."
        )
    return tuple(asked or (times * tokens for times in _TIMES_THE_TEXT))
