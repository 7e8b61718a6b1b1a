"""``isocore measure``."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from isocore.api.inputs import (
    LexiconLike,
    PathLike,
    SpaceLike,
    check_seed,
    load_lexicon,
    load_space,
    reading_notes,
)
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon, Pairs
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.progress import Progress, part, silent
from isocore.core.settings import choose, validate
from isocore.core.space import Space
from isocore.evaluation.comparison import compare
from isocore.evaluation.protocol import usable
from isocore.io.lexicons import read_word_list
from isocore.measures import MEASURES, run_measures
from isocore.measures.measure import LEAST_WORDS, MeasureSettings
from isocore.measures.result import MeasureResult
from isocore.workspace import Workspace


def measure(
    source: SpaceLike,
    target: SpaceLike,
    *,
    lexicon: LexiconLike | None = None,
    words: Lexicon | PathLike | Sequence[str] | None = None,
    only: Sequence[str] | None = None,
    normalize: str | None = None,
    settings: Mapping[str, Any] | None = None,
    seed: int = 0,
    max_words: int = DEFAULT_MAX_WORDS,
    encoding: str = "utf-8",
    workspace: Workspace | None = None,
    progress: Progress = silent,
) -> MeasureResult:
    """Measure how isomorphic two spaces are.

    ``lexicon`` gives the translations that RSIM and the other paired measures need; without one,
    words spelled alike stand in. ``words`` restricts every measure to a list: pairs, or source words,
    which the lexicon translates. ``only`` names the measures to compute, from rsim, overlap, cka,
    modularity, evs, gh, loops, singular and geometry; by default all but loops.

    >>> round(measure("demo/en", "demo/en", only=["rsim"]).rsim, 3)
    1.0
    """
    check_seed(seed)
    options = validate(MeasureSettings, {**({"normalize": normalize} if normalize else {}), **(settings or {})})
    names = list(only or (name for name, entry in MEASURES.items() if entry.by_default))
    needs_pairs = [choose(MEASURES, name, "measure").needs_pairs for name in names]
    given = None if lexicon is None else load_lexicon(lexicon, encoding, workspace)
    listed = read_word_list(words, encoding=encoding) if isinstance(words, str | os.PathLike) else words
    left = load_space(source, max_words, encoding, workspace, part(progress, 0, 0.2))
    right = load_space(target, max_words, encoding, workspace, part(progress, 0.2, 0.4))
    notes = list(reading_notes(left, right, given))
    for space in (left, right):
        if len(space) < LEAST_WORDS:
            raise InputError(f"{space.name} has {len(space)} words. Measuring needs at least {LEAST_WORDS}.")

    if given is None:
        pairs = Lexicon.identical(left, right).resolve(left, right).pairs
    else:
        pairs = usable(given, left, right).pairs
    subset = None if listed is None else _listed_pairs(listed, pairs, left, right)
    comparison = compare(left, right, pairs, options, seed=seed, subset=subset)
    if subset is not None:
        notes.append(f"Measured on the {len(subset):,} listed words that have a one-to-one translation.")
    elif not (left.frequency_ordered and right.frequency_ordered):
        notes.append("The rows are not in frequency order, so the first rows stand in for the most frequent.")
    if any(needs_pairs) and len(comparison.pairs) < LEAST_WORDS:
        notes.append(f"RSIM and the other paired measures need a lexicon with {LEAST_WORDS} or more usable pairs.")
    elif any(needs_pairs) and given is None and not isinstance(listed, Lexicon):
        notes.append(f"With no lexicon, {len(comparison.pairs):,} words spelled alike stand in for translations.")

    details = run_measures(names, comparison, options, part(progress, 0.4, 1))
    in_effect = {**options.model_dump(), "measures": names, "seed": seed, "max_words": max_words}
    return MeasureResult(left, right, details, in_effect, tuple(notes))


def _listed_pairs(listed: Lexicon | Sequence[str], pairs: Pairs, source: Space, target: Space) -> Pairs:
    if isinstance(listed, Lexicon):
        chosen = listed.resolve(source, target).pairs.one_to_one()
    else:
        rows = [row for row in map(source.find, listed) if row is not None]
        chosen = pairs[np.isin(pairs.source, rows)].one_to_one()
    if len(chosen) < LEAST_WORDS:
        raise InputError(
            f"Only {len(chosen)} of the {len(listed):,} listed words are in {source.name} with a translation "
            f"in {target.name}. Measuring needs at least {LEAST_WORDS}."
        )
    return chosen
