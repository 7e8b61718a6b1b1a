"""``isocore measure``."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from isocore.api.inputs import LexiconLike, PathLike, SpaceLike, check_seed, load_lexicons, load_space
from isocore.core.arguments import public
from isocore.core.display.plurals import counted
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon, Pairs
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.progress import Progress, part, silent
from isocore.core.provenance import provenance
from isocore.core.settings import choose, validate
from isocore.core.space import Space
from isocore.diagnosis.guards import GuardedPair
from isocore.evaluation.bli.scores import THIN_BIN
from isocore.evaluation.isomorphism import prepare_pair
from isocore.evaluation.lexicon_audit import oriented
from isocore.io.lexicons import read_word_list
from isocore.measures import MEASURES, run_measures
from isocore.measures.measure import LEAST_WORDS, MeasureSettings
from isocore.measures.result import MeasureResult
from isocore.workspace import Workspace


@public
def measure(
    source: SpaceLike,
    target: SpaceLike,
    *,
    lexicon: LexiconLike | None = None,
    words: Lexicon | PathLike | Sequence[str] | None = None,
    only: str | Sequence[str] | None = None,
    drop_affixes: bool = False,
    normalize: str | None = None,
    settings: Mapping[str, Any] | None = None,
    seed: int = 0,
    max_words: int = DEFAULT_MAX_WORDS,
    encoding: str = "utf-8",
    columns: tuple[int | str, int | str] | None = None,
    sheet: str | None = None,
    language: str | None = None,
    workspace: Workspace | None = None,
    progress: Progress = silent,
) -> MeasureResult:
    """Measure how isomorphic two spaces are.

    Args:
        source: The space that is translated from: a ``Space``, a vector file, or a name in the workspace.
        target: The space that is translated into, given in the same way.
        lexicon: The translations that RSIM and the other paired measures need: a ``Lexicon``, a file, a name in the
            workspace, a dict or a list of pairs. Without one, words spelled alike stand in.
        words: Restricts every measure to a list: of pairs, or of source words, which the lexicon translates.
        only: One or more of rsim, overlap, cka, modularity, evs, gh, loops, singular and geometry. By default all but
            loops.
        drop_affixes: Take a shared prefix (/c/ru/) or tags (_NOUN) off the spaces' words.
        normalize: The preprocessing: "none", "unit", "unit-center-unit" (the default) or "iterative".
        settings: Any of evs_words, gh_words, pairs, sample_pairs, neighbours and h1_words.
        seed: Seeds everything random.
        max_words: Use at most this many words of each space, from the top.
        encoding: Of the text files.
        columns: A lexicon file's source and target columns, counted from 1. By default the first two with words.
        sheet: The sheet of a lexicon in a workbook. By default the first with pairs.
        language: The target language, in a dictionary that has several.
        workspace: Where names are looked up. By default ``Workspace()``.
        progress: Called with the share of the work that is done, and what is being done.

    Returns:
        A ``MeasureResult``: every score in ``scores``, and the main ones as ``rsim``, ``evs`` and ``gh``.

    Example:
        >>> import isocore
        >>> round(isocore.measure("demo/en", "demo/en", only="rsim", max_words=500).rsim, 3)
        1.0
    """
    check_seed(seed)
    reading = {"encoding": encoding, "columns": columns, "sheet": sheet, "language": language}
    options = validate(MeasureSettings, {**({"normalize": normalize} if normalize else {}), **(settings or {})})
    only = only.replace(",", " ").split() if isinstance(only, str) else only
    names = list(only or (name for name, entry in MEASURES.items() if entry.by_default))
    needs_pairs = any([choose(MEASURES, name, "measure").needs_pairs for name in names])  # noqa: C419 (checks all)
    lexicons = load_lexicons((None, None, lexicon), workspace, **reading)
    listed = read_word_list(words, encoding=encoding) if isinstance(words, str | os.PathLike) else words
    read = [
        load_space(space, max_words, encoding, workspace, part(progress, start, start + 0.2))
        for space, start in ((source, 0), (target, 0.2))
    ]
    for space in read:
        if len(space) < LEAST_WORDS:
            raise InputError(f"{space.name} has {counted(len(space), 'word')}. Measuring needs at least {LEAST_WORDS}.")
    pair = GuardedPair.of(read[0], read[1], lexicons, options.normalize, drop_affixes)
    left, right, given, notes = pair.source, pair.target, pair.lexicons.unsplit, list(pair.warnings)
    in_effect = options.model_dump() | {"measures": names, "drop_affixes": drop_affixes}
    in_effect |= {"seed": seed, "max_words": max_words}
    origin = provenance([*read, *lexicons.given, _as_input(listed)])
    if min(len(left), len(right)) < LEAST_WORDS:
        notes.append(f"Nothing was measured: that needs {LEAST_WORDS} vectors on each side that are not all zeros.")
        return MeasureResult(read[0], read[1], {}, in_effect, tuple(notes), origin)

    pair.require_translations()
    pairs = (Lexicon.identical(left, right) if given is None else given).resolve(left, right).pairs
    subset = None if listed is None else _listed_pairs(listed, pairs, left, right)
    prepared = prepare_pair(left, right, pairs, options, seed=seed, subset=subset)
    details = run_measures(names, prepared, options, part(progress, 0.4, 1))
    if subset is not None:
        notes.append(f"Measured on the {len(subset):,} listed words that have a one-to-one translation.")
    elif not (left.frequency_ordered and right.frequency_ordered):
        notes.append("The rows are not in frequency order, so the first rows stand in for the most frequent.")
    if needs_pairs:
        notes += _about_pairs(len(prepared.pairs), stand_ins=given is None and not isinstance(listed, Lexicon))
    if "overlap" in details and (k := details["overlap"].scores()["mutual_knn_k"]) < options.neighbours:
        notes.append(f"With so few pairs, mutual k-NN takes k = {k} in place of {options.neighbours}.")
    return MeasureResult(left, right, details, in_effect, tuple(notes), origin)


def _about_pairs(count: int, *, stand_ins: bool) -> Iterator[str]:
    if count < LEAST_WORDS:
        yield f"RSIM and the other paired measures need a lexicon with {LEAST_WORDS} or more usable pairs."
        return
    if stand_ins:
        yield f"With no lexicon, the translations are {counted(count, 'word')} spelled alike."
    if count < THIN_BIN:
        yield f"With only {counted(count, 'pair')}, chance alone moves the paired measures far. Give {THIN_BIN}."


def _as_input(listed: Lexicon | Sequence[str] | None) -> Lexicon | None:
    if listed is None or isinstance(listed, Lexicon):
        return listed
    return Lexicon(tuple((word, word) for word in listed), "listed words")


def _listed_pairs(listed: Lexicon | Sequence[str], pairs: Pairs, source: Space, target: Space) -> Pairs:
    if isinstance(listed, Lexicon):
        chosen = oriented(listed, source, target).resolve(source, target).pairs.one_to_one()
    else:
        rows = [row for word in listed for row in source.spellings(word)]
        chosen = pairs[np.isin(pairs.source, rows)].one_to_one()
    if len(chosen) < LEAST_WORDS:
        raise InputError(
            f"Only {len(chosen)} of the {len(listed):,} listed words are in {source.name} with a translation "
            f"in {target.name}. Measuring needs at least {LEAST_WORDS}."
        )
    return chosen
