"""One run of the GAN, with the loss along the path from its map to the supervised one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from isocore.alignment import Observer
from isocore.api.align import align
from isocore.core.alignment import Trace
from isocore.core.lexicon import Lexicon
from isocore.core.progress import Progress, part, silent
from isocore.core.space import Space
from isocore.evaluation.bli.protocol import split_by_source_word
from isocore.evaluation.bli.result import AlignResult
from isocore.evaluation.loss_landscape import BestByCriterion, loss_path


@dataclass(frozen=True, eq=False)
class GanRun:
    result: AlignResult
    path: Trace | None
    """From the game's map to the supervised one. It needs a lexicon, and spaces of one dimension."""


def play(
    source: Space,
    target: Space,
    lexicon: Lexicon | None,
    *,
    preset: str,
    settings: Mapping[str, Any],
    seed: int,
    progress: Progress = silent,
    observe: Observer | None = None,
) -> GanRun:
    """Align by ``adversarial``. The lexicon only scores the maps, and gives the path its far end."""
    best = BestByCriterion(observe)
    how: dict[str, Any] = {"method": "adversarial", "preset": preset, "settings": settings, "seed": seed}
    result = align(source, target, test=lexicon, retrieval="csls", progress=part(progress, 0, 0.8), observe=best, **how)
    if not (result.protocol.folds and best.alignment and source.dimension == target.dimension):
        return GanRun(result, None)
    (tested,) = result.protocol.folds
    fold = split_by_source_word(tested.test, seed, any_case=tested.any_case)[0]
    return GanRun(result, loss_path(result.source, result.target, best.alignment, fold, part(progress, 0.8, 1)))
