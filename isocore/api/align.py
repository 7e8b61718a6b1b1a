"""``isocore align``."""

from collections.abc import Mapping
from contextlib import ExitStack, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from isocore.alignment import METHODS, Observer
from isocore.api.inputs import (
    LexiconLike,
    PathLike,
    SpaceLike,
    check_seed,
    guarded,
    load_lexicons,
    load_space,
)
from isocore.core.errors import InputError
from isocore.core.kernel.similarity import RETRIEVALS
from isocore.core.lexicon import Lexicon
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.progress import Progress, part, silent
from isocore.core.provenance import provenance
from isocore.core.settings import choose
from isocore.diagnosis.guards import GuardedPair
from isocore.evaluation.bli import exports
from isocore.evaluation.bli.experiment import Experiment
from isocore.evaluation.bli.protocol import Protocol, from_one_lexicon, from_train_and_test
from isocore.evaluation.bli.ranking import Policy
from isocore.evaluation.bli.result import AlignResult
from isocore.evaluation.bli.scores import score
from isocore.io.atomic import aside, claimed_folder
from isocore.workspace import Workspace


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
    columns: tuple[int, int] | None = None,
    sheet: str | None = None,
    language: str | None = None,
    out: PathLike | None = None,
    overwrite: bool = False,
    workspace: Workspace | None = None,
    progress: Progress = silent,
    observe: Observer | None = None,
) -> AlignResult:
    """Map two spaces into one, and score the map by translating held-out words.

    Give ``train`` and ``test``, each used whole, or one ``lexicon``, which is split by source word.
    Test words leave the seeds unless ``keep_leakage``, and ``seed_pairs`` keeps only the first so many.
    ``drop_affixes`` takes a shared prefix or tags off the spaces' words.
    ``settings`` change those of the method's ``preset``.
    ``out`` is a folder for the map, the mapped vectors, the induced dictionary and the scores. An iterative method
    calls ``observe(step, alignment)`` as it goes.

    >>> align("demo/en", "demo/es", lexicon="demo/en-es").translate("water", 1)[0][0]
    'agua'
    """
    check_seed(seed)
    reading = {"encoding": encoding, "columns": columns, "sheet": sheet, "language": language}
    entry = choose(METHODS, method, "method")
    options = entry.configure(preset, {**({"normalize": normalize} if normalize else {}), **(settings or {})})
    chosen_retrieval = choose({name: name for name in RETRIEVALS}, retrieval, "retrieval")
    if entry.needs == "seed pairs" and lexicon is None and train is None:
        free = ", ".join(name for name, other in METHODS.items() if other.needs != "seed pairs")
        raise InputError(f"{method} needs seed pairs: give `train` or `lexicon`. Without any, try {free}.")
    if entry.needs != "seed pairs" and train is not None:
        raise InputError(f"{method} uses no seed pairs. Give the lexicon as `test`.")
    if seed_pairs is not None and seed_pairs < 1:
        raise InputError("`seed_pairs` must be at least 1.")

    with nullcontext() if out is None else claimed_folder(Path(out), overwrite=overwrite):
        lexicons = load_lexicons((train, test, lexicon), workspace, **reading)
        left = load_space(source, max_words, encoding, workspace, part(progress, 0, 0.1))
        right = load_space(target, max_words, encoding, workspace, part(progress, 0.1, 0.2))
        pair = guarded(left, right, lexicons, options.normalize, drop_affixes)
        protocol = _protocol(pair, entry.needs, keep_leakage=keep_leakage, seed=seed)
        if seed_pairs is not None:
            protocol = protocol.limited(seed_pairs)
        experiment = Experiment(
            pair.source, pair.target, protocol, method, options, Policy(retrieval=chosen_retrieval), seed
        )
        result = experiment.result(part(progress, 0.2, 1), observe)
        in_effect = {
            "preset": preset or "default",
            "seed_pairs": seed_pairs,
            "keep_leakage": keep_leakage,
            "drop_affixes": drop_affixes,
            "max_words": max_words,
        }
        result = replace(
            result,
            alignment=replace(result.alignment, provenance=provenance([left, right, *lexicons.given])),
            settings=result.settings | in_effect,
            notes=(*pair.warnings, *result.notes),
            chance=score(experiment.chance())["p_at_1"] if protocol.folds else None,
        )
        if out is not None:
            progress(1, "Writing the map and the mapped vectors")
            save_result(result, Path(out))
        return result


def save_result(result: AlignResult, folder: Path) -> None:
    """No file takes its place until all are whole, so a failure leaves an earlier result as it was."""
    with ExitStack() as drafts:
        for name, content in exports.files(result).items():
            with drafts.enter_context(aside(folder / name)).open("wb") as file:
                file.writelines(content())


def _protocol(pair: GuardedPair, needs: str, *, keep_leakage: bool, seed: int) -> Protocol:
    """A method that takes no seeds is tested on the whole of a lone lexicon."""
    source, target, lexicons = pair.source, pair.target, pair.lexicons
    for space in (source, target):
        if not space:
            raise InputError(f"Every vector of {space.name} is all zeros, so there is nothing to align.")
    pair.require_translations()
    if needs == "seed pairs" and lexicons.whole is not None:
        return from_one_lexicon(source, target, lexicons.whole, seed)
    train = Lexicon.identical(source, target) if needs == "identical strings" else lexicons.train
    if needs == "identical strings" and not train:
        causes = " ".join(finding.text for finding in pair.findings) or "Use a method with seed pairs."
        raise InputError(f"{source.name} and {target.name} spell no word alike. {causes}")
    return from_train_and_test(source, target, train, lexicons.whole or lexicons.test, keep_leakage=keep_leakage)
