"""``isocore changes``."""

from collections.abc import Iterator, Sequence

from isocore.alignment import METHODS
from isocore.api.inputs import PathLike, SpaceLike, as_list, check_seed, claim_output, load_space
from isocore.core.arguments import public
from isocore.core.errors import InputError
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.progress import Progress, part, silent
from isocore.core.provenance import provenance
from isocore.diagnosis.evidence import are_one_language
from isocore.diagnosis.guards import GuardedPair, Lexicons
from isocore.semantic_change.judging import needed_score, obstacle
from isocore.semantic_change.noise import Noise
from isocore.semantic_change.result import ChangedWords, ChangesResult
from isocore.semantic_change.shifts import Shifts
from isocore.workspace import Workspace


@public
def changes(
    source: SpaceLike,
    target: SpaceLike,
    *,
    control: Sequence[SpaceLike] | None = None,
    drop_affixes: bool = False,
    normalize: str | None = None,
    seed: int = 0,
    max_words: int = DEFAULT_MAX_WORDS,
    encoding: str = "utf-8",
    out: PathLike | None = None,
    overwrite: bool = False,
    workspace: Workspace | None = None,
    progress: Progress = silent,
) -> ChangesResult:
    """Rank the words that two spaces share by how far their meaning moved, and say which changes are real.

    Args:
        source: The earlier space: a ``Space``, a vector file, a model's folder, or a name in the workspace.
        target: The later space, given in the same way.
        control: Two spaces between which nothing changed, such as of two halves of one corpus, and which were trained
            like the pair. They show how far noise can carry a word. By default the pair's own typical words do.
        drop_affixes: Take a shared prefix, tags or a tokeniser's markers off the spaces' words.
        normalize: The preprocessing: "none", "unit", "unit-center-unit" (the default) or "iterative".
        seed: Decides the two halves of the words, each of which is measured by a map of the other.
        max_words: Use at most this many words of each space, from the top.
        encoding: Of the text files.
        out: A .csv file to write, with every word.
        overwrite: Write it even over what is there.
        workspace: Where names are looked up. By default ``Workspace()``.
        progress: Called with the share of the work that is done, and what is being done.

    Returns:
        A ``ChangesResult``: all ``words`` in order, the ``changed`` ones, and their neighbours in ``to_frame``.

    Example:
        >>> import isocore
        >>> result = isocore.changes("demo/novels-a", "demo/novels-b", max_words=2000)
        >>> result.changed
        []
    """
    check_seed(seed)
    if control is not None and len(as_list(control)) != 2:
        raise InputError("`control` takes two spaces, between which nothing changed.")
    settings = METHODS["vecmap"].configure(None, {"normalize": normalize} if normalize else {})
    given = [source, target, *as_list(control)]
    write = claim_output(out, {".csv": ChangesResult.to_csv}, given, overwrite=overwrite)
    shares = [part(progress, 0.5 * place / len(given), 0.5 * (place + 1) / len(given)) for place in range(len(given))]
    read = [
        load_space(space, max_words, encoding, workspace, share) for space, share in zip(given, shares, strict=True)
    ]
    pairs = [
        GuardedPair.of(left, right, Lexicons(), settings.normalize, drop_affixes)
        for left, right in zip(read[::2], read[1::2], strict=True)
    ]
    progress(0.5, "Aligning")
    shifts = [Shifts.of(pair.source, pair.target, settings, seed) for pair in pairs]
    noise, control_shifts = Noise.of(shifts[0]), shifts[1] if len(shifts) > 1 else None
    doubt = obstacle(pairs, shifts)
    ranked = ChangedWords.of(shifts[0], noise, None if doubt else needed_score(noise, control_shifts))
    notes = (*(note for pair in pairs for note in pair.warnings if note != doubt), *_notes(pairs[0]))
    in_effect = {"normalize": settings.normalize, "control": [space.name for space in read[2:]] or None, "seed": seed}
    in_effect |= {"max_words": max_words, "drop_affixes": drop_affixes}
    result = ChangesResult(
        pairs[0].source, pairs[0].target, ranked, doubt, in_effect, tuple(dict.fromkeys(notes)), provenance(read)
    )
    write(result)
    return result


def _notes(pair: GuardedPair) -> Iterator[str]:
    if not are_one_language(pair.source, pair.target):
        yield "The two spaces share few of their frequent words. In two languages, one spelling is often another word."
    if not (pair.source.frequency_ordered and pair.target.frequency_ordered):
        yield "The rows are not in frequency order, so the noise cannot allow for how rare a word is."
