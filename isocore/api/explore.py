"""``isocore.regions``, ``motion``, ``project`` and ``neighbourhoods``, and a map's answer for each test word."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from isocore.api.inputs import LexiconLike, SpaceLike, load_lexicons, load_space
from isocore.atlas.agreement import Basis
from isocore.atlas.motion import Film, Line, Motion
from isocore.atlas.regions import RegionsResult, find_regions
from isocore.core.arguments import public
from isocore.core.errors import InputError
from isocore.core.kernel.similarity import nearest
from isocore.core.lexicon import Lexicon, Pairs
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.normalize import DEFAULT_NORMALIZATION
from isocore.core.progress import Progress, silent
from isocore.core.settings import choose, validate
from isocore.core.space import Space
from isocore.evaluation.bli.result import AlignResult
from isocore.evaluation.isomorphism import prepare_pair
from isocore.evaluation.lexicon_audit import oriented
from isocore.measures import run_measures
from isocore.measures.measure import LEAST_WORDS, MeasureSettings
from isocore.measures.neighbourhood import Neighbourhoods, neighbourhood, shared_neighbours
from isocore.measures.projection import PROJECTIONS, Projection, stack
from isocore.workspace import Workspace

_FUNCTION_WORDS = 100


@dataclass(frozen=True)
class Answer:
    """How the map did on one test word."""

    word: str
    frequency_rank: int
    translations: tuple[str, ...]
    first: str
    rank: int


@public
def regions(result: AlignResult, *, by: Basis | None = None, progress: Progress = silent) -> RegionsResult:
    """Cluster the source's first 20,000 words into topics, and measure how well each agrees with the target.

    Every word is tested on a map that did not see it, so a method with seed pairs is fitted five more times.

    Args:
        result: The result of ``isocore.align``.
        by: "translations" counts the words whose first candidate is right. "neighbours" counts the neighbours that
            a word keeps in translation, and needs no lexicon. By default the first, if 200 words can be tested.
        progress: Called with the share of the work that is done, and what is being done.

    Returns:
        A ``RegionsResult``. ``to_frame`` has a row for each region, the best first: its ``name`` and ``words``, its
        ``agreement`` from ``low`` to ``high``, and what ``chance`` and its words' frequency would give.

    Example:
        >>> import isocore
        >>> result = isocore.align("demo/en", "demo/es", lexicon="demo/en-es", max_words=1000)
        >>> table = isocore.regions(result).to_frame()
        >>> int(table["words"].map(len).sum())
        1000
    """
    return find_regions(result, by, progress)


@public
def motion(
    frames: Mapping[str, tuple[SpaceLike, SpaceLike]],
    *,
    lexicon: LexiconLike | None = None,
    normalize: str = DEFAULT_NORMALIZATION,
    workspace: Workspace | None = None,
    progress: Progress = silent,
) -> Motion:
    """Follow 2,000 frequent target words through a series of pairs, such as a run's snapshots or a model's layers.

    The last pair's source gives the layout. In each frame, a word is placed by the best rotation that did not see it.

    Args:
        frames: The source and the target of each frame, by its label, in order.
        lexicon: The translations. By default each word is its own.
        normalize: The preprocessing.
        workspace: Where names are looked up. By default ``Workspace()``.
        progress: Called with the share of the work that is done, and what is being done.

    Returns:
        A ``Motion``, which ``isocore.plots.word_map`` plays. ``to_frame`` has its curves.

    Example:
        >>> import isocore
        >>> frames = {"Little text": ("demo/en", "demo/es-small"), "Much text": ("demo/en", "demo/es")}
        >>> isocore.motion(frames, lexicon="demo/en-es").to_frame()["RSIM"].is_monotonic_increasing
        True
    """

    def load(spaces: tuple[SpaceLike, SpaceLike]) -> list[Space]:
        return [load_space(space, DEFAULT_MAX_WORDS, "utf-8", workspace).without_zero_rows() for space in spaces]

    if len(frames) < 2:
        raise InputError("A motion needs at least two `frames`.")
    source, target = load(list(frames.values())[-1])
    listed = load_lexicons((None, None, lexicon), workspace).unsplit
    listed = listed and oriented(listed, source, target)
    film = Film(source, target, listed or Lexicon.identical(source, target))
    settings = validate(MeasureSettings, {"normalize": normalize})
    rsim = Line("RSIM", list(range(len(frames))), [])
    for done, (label, spaces) in enumerate(frames.items()):
        progress(done / len(frames), label)
        source, target = load(spaces)
        film.add_spaces(label, source, target, normalize)
        pairs = (listed or Lexicon.identical(source, target)).resolve(source, target).pairs
        measured = run_measures(["rsim"], prepare_pair(source, target, pairs, settings), settings)
        rsim.y.append(measured["rsim"].scores()["rsim"] if measured else None)
    return film.motion(rsim)


@public
def project(result: AlignResult, *, technique: str = "PCA", pairs: int = 200, seed: int = 0) -> Projection:
    """Place test words and their best translations in two dimensions, before and after the map.

    Without a test, the seeds are placed instead.

    Args:
        result: The result of ``isocore.align``.
        technique: "PCA" keeps large distances. "UMAP" keeps neighbours, and is slow.
        pairs: How many pairs are placed, at most.
        seed: Seeds everything random.

    Returns:
        A ``Projection``, which ``isocore.plots.before_and_after`` draws.

    Example:
        >>> import isocore
        >>> result = isocore.align("demo/en", "demo/es", lexicon="demo/en-es", max_words=2000)
        >>> isocore.project(result, pairs=50).after.shape
        (100, 2)
    """
    place = choose(PROJECTIONS, technique, "projection")
    best = result.ranking.best() if result.ranking else None
    known = (Pairs(best.source, best.target) if best else result.protocol.seeds).one_to_one()
    if len(known) < LEAST_WORDS:
        raise InputError(f"A picture needs at least {LEAST_WORDS} translation pairs, and there are {len(known)}.")
    chosen = known[np.sort(np.random.default_rng(seed).permutation(len(known))[:pairs])]
    source, target, alignment = result.source, result.target, result.alignment
    left, right = source.vectors[chosen.source], target.vectors[chosen.target]
    return Projection(
        technique,
        (source.name, target.name),
        tuple(source.words[row] for row in chosen.source),
        tuple(target.words[row] for row in chosen.target),
        place(stack(alignment.source.preprocessing.apply(left), alignment.target.preprocessing.apply(right)), seed),
        place(stack(alignment.map_source(left), alignment.map_target(right)), seed),
    )


@public
def neighbourhoods(
    result: AlignResult, word: str, *, side: Literal["source", "target"] = "source", neighbours: int = 10
) -> Neighbourhoods:
    """Find a word's nearest neighbours and its translation's, and which of them translate each other.

    Translations come from the lexicon where it has one, and else from the map.

    Args:
        result: The result of ``isocore.align``.
        word: The word in the centre.
        side: Which space that word is from.
        neighbours: How many on each side.

    Returns:
        A ``Neighbourhoods``, which ``isocore.plots.neighbourhood_graphs`` draws.

    Example:
        >>> import isocore
        >>> result = isocore.align("demo/en", "demo/es", lexicon="demo/en-es", max_words=2000)
        >>> isocore.neighbourhoods(result, "water").target.centre
        'agua'
    """
    row = choose({"source": result.source, "target": result.target}, side, "side").row_of(word)
    known, translator = result.protocol.known_pairs, result.translator
    if side == "source":
        rows = row, _partner(row, known, translator.source, translator.target)
    else:
        rows = _partner(row, Pairs(known.target, known.source), translator.target, translator.source), row
    normalize = result.settings["normalize"]
    left = neighbourhood(result.source, rows[0], neighbours, normalize)
    right = neighbourhood(result.target, rows[1], neighbours, normalize)
    mapped = translator.candidates(np.array(left.rows), 1).rows[:, 0]
    authorities = {
        "the lexicon": set(zip(known.source.tolist(), known.target.tolist(), strict=True)),
        "the map": set(zip(left.rows, mapped.tolist(), strict=True)),
    }
    shared = shared_neighbours(left, right, authorities)
    return Neighbourhoods(result.source.name, result.target.name, left, right, shared)


def answers(result: AlignResult) -> list[Answer]:
    """Return every test word with its first candidate, the most frequent word first."""
    if not result.ranking:
        return []
    source, target, best = result.source.words, result.target.words, result.ranking.best()
    translations = defaultdict(list)
    for left, right in zip(result.ranking.source, result.ranking.target, strict=True):
        translations[left].append(target[right])
    return [
        Answer(source[row], int(row) + 1, tuple(translations[row]), target[first], int(rank))
        for row, first, rank in zip(best.source, best.first, best.rank, strict=True)
    ]


def example_word(result: AlignResult) -> str:
    """Return a source word to open on: a familiar one if it is English, else a frequent word that means something."""
    for word in ("king", "water"):
        if result.source.find(word) is not None:
            return word
    rows = np.unique(result.protocol.known_pairs.source)
    return result.source.words[rows[min(_FUNCTION_WORDS, len(rows) // 2)] if len(rows) else 0]


def _partner(row: int, known: Pairs, side: np.ndarray, other: np.ndarray) -> int:
    """Return the known translation that the map puts nearest, or without any, the nearest word."""
    listed = known.target[known.source == row]
    found = int(nearest(side[[row]], other[listed] if len(listed) else other, 1).rows[0, 0])
    return int(listed[found]) if len(listed) else found
