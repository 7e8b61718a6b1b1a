"""``isocore compare``."""

from collections.abc import Callable, Sequence
from itertools import chain, combinations, product
from typing import Any

from isocore.alignment import METHODS
from isocore.api.inputs import (
    LexiconsLike,
    PathLike,
    SpaceLike,
    as_list,
    check_seed,
    claim_output,
    load_lexicon,
)
from isocore.api.series import SpacesReader
from isocore.comparison.pairs import Comparison
from isocore.comparison.result import CompareResult
from isocore.core.arguments import public
from isocore.core.errors import InputError
from isocore.core.kernel.similarity import RETRIEVALS
from isocore.core.lexicon import Lexicon
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.normalize import normalization
from isocore.core.progress import Progress, part, silent
from isocore.core.provenance import provenance
from isocore.core.settings import one_of
from isocore.core.space import Space
from isocore.diagnosis.guards import GuardedPair, Lexicons
from isocore.diagnosis.lexicon_choice import JoinedLexicon, fitting_lexicon
from isocore.evaluation.bli.ranking import Policy
from isocore.measures import MEASURES
from isocore.workspace import Workspace

USUAL_MEASURES = ("rsim", "overlap", "cka")
_WRITERS: dict[str, Callable[[CompareResult], bytes]] = {
    ".csv": CompareResult.to_csv,
    ".tex": lambda result: result.to_latex().encode(),
}


@public
def compare(
    spaces: SpaceLike | Sequence[SpaceLike],
    *more_spaces: SpaceLike,
    against: SpaceLike | Sequence[SpaceLike] | None = None,
    lexicon: LexiconsLike = None,
    test: LexiconsLike = None,
    method: str | Sequence[str] = "procrustes",
    only: str | Sequence[str] = USUAL_MEASURES,
    drop_affixes: bool = False,
    retrieval: str = "nn",
    normalize: str | None = None,
    seed: int = 0,
    max_words: int = DEFAULT_MAX_WORDS,
    encoding: str = "utf-8",
    columns: tuple[int | str, int | str] | None = None,
    table: PathLike | None = None,
    overwrite: bool = False,
    workspace: Workspace | None = None,
    progress: Progress = silent,
) -> CompareResult:
    """Score any number of spaces, each against each later one and back, by several measures and methods.

    A series stands for all its spaces: a folder of them, an .npz or safetensors file of several matrices, or a run in
    the workspace. A space that cannot be read gets a row with the reason.

    Args:
        spaces: A ``Space``, a vector file, a model's folder, a series or a name in the workspace, or a list of them.
        more_spaces: Further ones.
        against: The targets, given in the same way. Then each of ``spaces`` meets each of these, and no other.
        lexicon: One or a list. Each pair takes the one that fits it best, in either direction, and splits it into seeds
            and a test. If none fits, two are joined through a language that they share, and failing that the words
            spelled alike stand in.
        test: One or a list. A pair that one of these fits is tested on it, and all of its ``lexicon`` is seeds.
        method: One or a list of the methods of ``isocore.align``.
        only: The measures of ``isocore.measure`` to take. RSIM is always among them.
        drop_affixes: Take a shared prefix, tags or a tokeniser's markers off the spaces' words.
        retrieval: "nn" ranks translations by cosine. "csls" marks down the words that are near to everything.
        normalize: The preprocessing: "none", "unit", "unit-center-unit" (the default) or "iterative".
        seed: Seeds everything random.
        max_words: Use at most this many words of each space, from the top.
        encoding: Of the text files.
        columns: The lexicon files' source and target columns, counted from 1. By default the first two with words.
        table: A .csv or .tex file to write: pairs against methods, with intervals and tests.
        overwrite: Write the table even over what is there.
        workspace: Where names are looked up. By default ``Workspace()``.
        progress: Called with the share of the work that is done, and what is being done.

    Returns:
        A ``CompareResult``: a row for each pair and method in ``pairs``, and ``matrix``, ``to_frame`` and ``to_latex``.

    Example:
        >>> import isocore
        >>> result = isocore.compare("demo/en", "demo/novels-a", "demo/novels-b", max_words=1000)
        >>> result.matrix("rsim").shape
        (3, 3)
    """
    check_seed(seed)
    methods, measures = _chosen(METHODS, method, "method"), _chosen(MEASURES, ["rsim", *_split(only)], "measure")
    normalize = normalization(normalize)
    policy = Policy(retrieval=one_of(RETRIEVALS, retrieval, "retrieval"))
    groups = [[*as_list(spaces), *more_spaces], *[as_list(against)] * (against is not None)]
    listed = as_list(lexicon), as_list(test)
    write = claim_output(table, _WRITERS, chain(*groups, *listed), overwrite=overwrite)
    workspace = workspace or Workspace()
    lexicons, tests = (
        [load_lexicon(name, workspace, encoding=encoding, columns=columns) for name in given] for given in listed
    )
    reader = SpacesReader(max_words, encoding, workspace, drop_affixes)
    sides = reader.read(groups, part(progress, 0, 0.3))
    meetings = list(combinations(sides[0][1], 2) if against is None else product(sides[0][1], sides[1][1]))
    if not meetings:
        causes = " ".join(reader.unread.values())
        raise InputError(f"A comparison needs two spaces or more. {causes}".strip())

    chosen = [_lexicons_for(*pair, lexicons, tests, sole=len(meetings) == 1) for pair in meetings]
    pairs = [
        GuardedPair.of(*pair, pair_lexicons, normalize, False)
        for pair, pair_lexicons in zip(meetings, chosen, strict=True)
    ]
    both_ways = against is None
    comparison = Comparison(methods, measures, normalize, policy, seed, both_ways)
    rows = comparison.rows(pairs, part(progress, 0.3, 1))
    used = [lexicon for choice in chosen for lexicon in choice.given]
    used += [part for lexicon in used if isinstance(lexicon, JoinedLexicon) for part in lexicon.parts]
    idle = (f"{given.name} fits no pair, and was not used." for given in (*lexicons, *tests) if given not in used)
    notes = tuple(dict.fromkeys([*(note for pair in pairs for note in pair.warnings), *idle]))
    settings = {"methods": methods, "measures": measures, "normalize": normalize, "retrieval": retrieval, "seed": seed}
    settings |= {"max_words": max_words, "drop_affixes": drop_affixes}
    origin = provenance([*(space for _, members in sides for space in members), *lexicons, *tests])
    result = CompareResult(tuple(rows), reader.unread, sides[0][0], sides[-1][0], settings, notes, origin)
    write(result)
    return result


def _split(names: str | Sequence[str]) -> Sequence[str]:
    return (
        names.replace(",", " ").split()
        if isinstance(names, str)
        else [piece for name in names for piece in _split(name)]
    )


def _chosen(table: dict[str, Any], names: str | Sequence[str], kind: str) -> list[str]:
    return [one_of(table, name, kind) for name in dict.fromkeys(_split(names) or [""])]


def _lexicons_for(
    source: Space, target: Space, lexicons: list[Lexicon], tests: list[Lexicon], *, sole: bool
) -> Lexicons:
    """Return the seeds and the test that fit a pair. A ``sole`` pair takes those given, however badly they fit."""
    seeds, test = (
        fitting_lexicon(given, source, target) or (given[0] if sole and given else None) for given in (lexicons, tests)
    )
    return Lexicons(train=seeds, test=test) if seeds and test else Lexicons(unsplit=seeds or test)
