"""``isocore align``."""

from collections.abc import Mapping
from contextlib import ExitStack, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from isocore.alignment import METHODS, Observer
from isocore.api.inputs import LexiconLike, PathLike, SpaceLike, check_seed, claim_output, load_lexicons, load_space
from isocore.core.arguments import public
from isocore.core.errors import InputError
from isocore.core.kernel.similarity import RETRIEVALS
from isocore.core.lexicon import Lexicon
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.progress import Progress, part, silent
from isocore.core.provenance import provenance
from isocore.core.settings import choose, one_of
from isocore.diagnosis.guards import GuardedPair
from isocore.evaluation.bli import exports
from isocore.evaluation.bli.experiment import Experiment
from isocore.evaluation.bli.protocol import Protocol, from_one_lexicon, from_train_and_test
from isocore.evaluation.bli.ranking import Policy
from isocore.evaluation.bli.result import AlignResult
from isocore.evaluation.bli.scores import score
from isocore.io.atomic import aside, claimed_folder
from isocore.workspace import Workspace


@public
def align(
    source: SpaceLike,
    target: SpaceLike,
    *,
    method: str = "procrustes",
    train: LexiconLike | None = None,
    test: LexiconLike | None = None,
    lexicon: LexiconLike | None = None,
    seed_pairs: int | None = None,
    keep_leakage: bool = False,
    drop_affixes: bool = False,
    retrieval: str = "nn",
    normalize: str | None = None,
    preset: str | None = None,
    settings: Mapping[str, Any] | None = None,
    seed: int = 0,
    max_words: int = DEFAULT_MAX_WORDS,
    encoding: str = "utf-8",
    columns: tuple[int | str, int | str] | None = None,
    sheet: str | None = None,
    language: str | None = None,
    out: PathLike | None = None,
    word_map: PathLike | None = None,
    overwrite: bool = False,
    workspace: Workspace | None = None,
    progress: Progress = silent,
    observe: Observer | None = None,
) -> AlignResult:
    """Map two spaces into one, and score the map by bilingual lexicon induction (BLI) on held-out words.

    Args:
        source: The space that is translated from: a ``Space``, a vector file, or a name in the workspace.
        target: The space that is translated into, given in the same way.
        method: From seed pairs: "procrustes", "vecmap", "vecmap-self-learning" or "rcsls". Without any:
            "vecmap-identical", "vecmap-unsupervised", "adversarial" or "auto".
        train: Seed pairs, used whole: a ``Lexicon``, a file, a name in the workspace, a dict, a data frame or a list of
            pairs.
        test: Test pairs, used whole.
        lexicon: Pairs to be split by source word into seeds and a test, in place of ``train`` and ``test``.
        seed_pairs: Use only the first so many seed pairs.
        keep_leakage: Leave test words among the seeds, which flatters the scores.
        drop_affixes: Take a shared prefix (/c/ru/) or tags (_NOUN) off the spaces' words.
        retrieval: "nn" ranks translations by cosine. "csls" marks down the words that are near to everything.
        normalize: The preprocessing: "none", "unit", "unit-center-unit" (the default) or "iterative".
        preset: A named group of settings, such as "paper".
        settings: Single settings, on top of the preset's.
        seed: Seeds everything random.
        max_words: Use at most this many words of each space, from the top.
        encoding: Of the text files.
        columns: A lexicon file's source and target columns, counted from 1. By default the first two with words.
        sheet: The sheet of a lexicon in a workbook. By default the first with pairs.
        language: The target language, in a dictionary that has several.
        out: A folder for the map, the mapped vectors, the induced dictionary and the scores.
        word_map: An HTML file for the map of the words, as ``isocore.plots.word_map`` draws it.
        overwrite: Write the output even over what is there.
        workspace: Where names are looked up. By default ``Workspace()``.
        progress: Called with the share of the work that is done, and what is being done.
        observe: An iterative method calls it with each step's number and the map so far.

    Returns:
        An ``AlignResult``: the map as ``alignment``, the ``scores`` with their intervals, and ``translate``.

    Example:
        >>> import isocore
        >>> result = isocore.align("demo/en", "demo/es", lexicon="demo/en-es", max_words=2000)
        >>> result.translate("water", 1)[0][0]
        'agua'
    """
    check_seed(seed)
    reading = {"encoding": encoding, "columns": columns, "sheet": sheet, "language": language}
    entry = choose(METHODS, method, "method")
    options = entry.configure(preset, {**({"normalize": normalize} if normalize else {}), **(settings or {})})
    chosen_retrieval = one_of(RETRIEVALS, retrieval, "retrieval")
    if entry.needs == "seed pairs" and lexicon is None and train is None:
        free = ", ".join(name for name, other in METHODS.items() if other.needs != "seed pairs")
        raise InputError(f"{method} needs seed pairs: give `train` or `lexicon`. Without any, try {free}.")
    if entry.needs != "seed pairs" and train is not None:
        raise InputError(f"{method} uses no seed pairs. Give the lexicon as `test`.")
    if seed_pairs is not None and seed_pairs < 1:
        raise InputError("`seed_pairs` must be at least 1.")

    drawing = {".html": partial(_word_map_page, progress=progress)}
    write_word_map = claim_output(word_map, drawing, (source, target, train, test, lexicon), overwrite=overwrite)
    with nullcontext() if out is None else claimed_folder(Path(out), overwrite=overwrite):
        lexicons = load_lexicons((train, test, lexicon), workspace, **reading)
        left = load_space(source, max_words, encoding, workspace, part(progress, 0, 0.1))
        right = load_space(target, max_words, encoding, workspace, part(progress, 0.1, 0.2))
        pair = GuardedPair.of(left, right, lexicons, options.normalize, drop_affixes)
        protocol = _protocol(pair, entry.needs, keep_leakage=keep_leakage, seed=seed)
        if seed_pairs is not None:
            protocol = protocol.limited(seed_pairs)
        experiment = Experiment(
            pair.source, pair.target, protocol, method, options, Policy(retrieval=chosen_retrieval), seed
        )
        result = experiment.result(part(progress, 0.2, 1), observe)
        in_effect = {"preset": preset or "default", "seed_pairs": seed_pairs, "keep_leakage": keep_leakage}
        in_effect |= {"drop_affixes": drop_affixes, "max_words": max_words}
        result = replace(
            result,
            alignment=replace(result.alignment, provenance=provenance([left, right, *lexicons.given])),
            settings=result.settings | in_effect,
            notes=(*pair.warnings, *result.notes),
            chance=score(experiment.chance())["p_at_1"] if protocol.folds else None,
            kept_neighbours=experiment.kept_neighbours(result.alignment) if protocol.folds else None,
        )
        if out is not None:
            progress(1, "Writing the map and the mapped vectors")
            result = replace(result, notes=(*result.notes, exports.caveat(result)))
            save_result(result, Path(out))
    write_word_map(result)
    return result


def save_result(result: AlignResult, folder: Path) -> None:
    """Write a result's files. None takes its place until all are whole, so a failure leaves an earlier result."""
    with ExitStack() as drafts:
        for name, content in exports.files(result).items():
            with drafts.enter_context(aside(folder / name)).open("wb") as file:
                file.writelines(content())


def _word_map_page(result: AlignResult, progress: Progress) -> bytes:
    from isocore import plots  # Plotly takes a while to load

    return plots.word_map(result, progress=progress).to_html().encode()


def _protocol(pair: GuardedPair, needs: str, *, keep_leakage: bool, seed: int) -> Protocol:
    """Return a method's seeds and test. A method that takes no seeds is tested on the whole of a lone lexicon."""
    source, target, lexicons = pair.source, pair.target, pair.lexicons
    pair.require_vectors()
    pair.require_translations()
    if needs == "seed pairs" and lexicons.unsplit is not None:
        return from_one_lexicon(source, target, lexicons.unsplit, seed)
    train = Lexicon.identical(source, target) if needs == "identical strings" else lexicons.train
    if needs == "identical strings" and not train:
        causes = " ".join(finding.text for finding in pair.findings) or "Use a method with seed pairs."
        raise InputError(f"{source.name} and {target.name} spell no word alike. {causes}")
    return from_train_and_test(source, target, train, lexicons.unsplit or lexicons.test, keep_leakage=keep_leakage)
