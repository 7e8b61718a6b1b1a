"""``isocore align``."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from isocore.alignment import METHODS, Observer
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
from isocore.core.lexicon import Lexicon
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.progress import Progress, part, silent
from isocore.core.settings import choose
from isocore.core.similarity import RETRIEVALS
from isocore.core.space import Space
from isocore.evaluation import dictionary
from isocore.evaluation.audit import seems_swapped
from isocore.evaluation.protocol import Protocol, from_one_lexicon, from_train_and_test
from isocore.evaluation.result import AlignResult, fit_and_score
from isocore.io import maps
from isocore.io.atomic import aside, claim_folder, write_json
from isocore.io.vectors import text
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
    retrieval: str = "nn",
    normalize: str | None = None,
    preset: str | None = None,
    settings: Mapping[str, Any] | None = None,
    seed: int = 0,
    max_words: int = DEFAULT_MAX_WORDS,
    encoding: str = "utf-8",
    out: PathLike | None = None,
    overwrite: bool = False,
    workspace: Workspace | None = None,
    progress: Progress = silent,
    observe: Observer | None = None,
) -> AlignResult:
    """Map two spaces into one, and score the map by translating held-out words.

    Give ``train`` and ``test``, each used whole, or one ``lexicon``, which is split by source word.
    Test words leave the seeds unless ``keep_leakage``, and ``seed_pairs`` keeps only the first so many.
    ``settings`` change those of the method's ``preset``.
    ``out`` is a folder for the map, the mapped vectors, the induced dictionary and the scores. An iterative method
    calls ``observe(step, alignment)`` as it goes.

    >>> align("demo/en", "demo/es", lexicon="demo/en-es").translate("water", 1)[0][0]
    'agua'
    """
    check_seed(seed)
    entry = choose(METHODS, method, "method")
    options = entry.configure(preset, {**({"normalize": normalize} if normalize else {}), **(settings or {})})
    chosen_retrieval = choose({name: name for name in RETRIEVALS}, retrieval, "retrieval")
    if lexicon is not None and (train is not None or test is not None):
        raise InputError("Give either --lexicon, which is split, or --train and --test, but not both.")
    if entry.needs == "seed pairs" and lexicon is None and train is None:
        free = ", ".join(name for name, other in METHODS.items() if other.needs != "seed pairs")
        raise InputError(f"{method} needs seed pairs: give --train or --lexicon. Without any, try {free}.")
    if entry.needs != "seed pairs" and train is not None:
        raise InputError(f"{method} uses no seed pairs. Give the lexicon as --test.")
    if seed_pairs is not None and seed_pairs < 1:
        raise InputError("--seed-pairs must be at least 1.")
    if out is not None:
        claim_folder(Path(out), overwrite=overwrite)

    lexicons = [None if given is None else load_lexicon(given, encoding, workspace) for given in (train, test, lexicon)]
    left = load_space(source, max_words, encoding, workspace, part(progress, 0, 0.1))
    right = load_space(target, max_words, encoding, workspace, part(progress, 0.1, 0.2))
    protocol = _protocol(left, right, entry.needs, *lexicons, keep_leakage=keep_leakage, seed=seed)
    if seed_pairs is not None:
        protocol = protocol.limited(seed_pairs)
    report = part(progress, 0.2, 1)
    result = fit_and_score(
        left,
        right,
        protocol,
        method,
        options,
        retrieval=chosen_retrieval,
        seed=seed,
        progress=report,
        observe=observe,
    )
    swapped = (
        f"{given.name} fits far better with its columns the other way round. They may be swapped."
        for given in lexicons
        if given is not None and seems_swapped(given, left, right)
    )
    in_effect = {
        "preset": preset or "default",
        "seed_pairs": seed_pairs,
        "keep_leakage": keep_leakage,
        "max_words": max_words,
    }
    result = replace(
        result,
        settings=result.settings | in_effect,
        notes=(*reading_notes(left, right, *lexicons), *swapped, *result.notes),
    )
    if out is not None:
        progress(1, "Writing the map and the mapped vectors")
        save_result(result, Path(out))
    return result


def save_result(result: AlignResult, folder: Path) -> None:
    with aside(folder / maps.FILE_NAME) as draft, draft.open("wb") as file:
        maps.write_alignment(result.alignment, file)
    text.write(folder / "source.vec", result.source.words, result.alignment.map_source(result.source.vectors))
    text.write(folder / "target.vec", result.target.words, result.alignment.map_target(result.target.vectors))
    with aside(folder / dictionary.FILE_NAME) as draft:
        draft.write_bytes(dictionary.induced_dictionary(result))
    write_json(folder / "result.json", result.to_dict())


def _protocol(
    source: Space,
    target: Space,
    needs: str,
    train: Lexicon | None,
    test: Lexicon | None,
    lexicon: Lexicon | None,
    *,
    keep_leakage: bool,
    seed: int,
) -> Protocol:
    """A method that takes no seeds is tested on the whole of ``lexicon``."""
    if needs == "seed pairs" and lexicon is not None:
        return from_one_lexicon(source, target, lexicon, seed)
    if needs == "identical strings":
        train = Lexicon.identical(source, target)
        if not train:
            raise InputError(f"{source.name} and {target.name} spell no word alike. Use a method with seed pairs.")
    return from_train_and_test(source, target, train, test if lexicon is None else lexicon, keep_leakage=keep_leakage)
