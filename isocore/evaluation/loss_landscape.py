"""The discriminator's loss along the path from a GAN's map to the supervised one."""

from dataclasses import dataclass, replace

import numpy as np

from isocore.alignment import Observer
from isocore.alignment.method import record
from isocore.alignment.unsupervised.gan import Gan
from isocore.alignment.unsupervised.muse import AdversarialSettings, criterion
from isocore.core.alignment import Alignment, Trace
from isocore.core.arrays import Matrix
from isocore.core.kernel.svd import nearest_rotation, svd
from isocore.core.progress import Progress, silent
from isocore.core.settings import validate
from isocore.core.space import Space
from isocore.evaluation.bli.monitor import sampled_precision
from isocore.evaluation.bli.protocol import Fold

_PERCENTS = range(0, 101, 10)
_TRAINING_STEPS, _MEASURED_STEPS = 1_000, 300


@dataclass
class BestByCriterion:
    """An observer that keeps the game's own best map by its criterion, as it was before any refinement."""

    then: Observer | None = None
    alignment: Alignment | None = None

    def __call__(self, step: int, alignment: Alignment) -> None:
        if alignment.trace["criterion"][-1] == max(alignment.trace["criterion"]):
            self.alignment = alignment
        if self.then:
            self.then(step, alignment)


def loss_path(source: Space, target: Space, start: Alignment, fold: Fold, progress: Progress = silent) -> Trace:
    """Walk from a GAN's map to Procrustes' on the fold's seeds, and train a new discriminator at each stop.

    ``step`` is the percentage of the way. The higher the discriminator's loss stays, the better the map fools it.
    """
    settings = validate(AdversarialSettings, start.settings)
    left, right = start.source.preprocessing.apply(source.vectors), start.target.preprocessing.apply(target.vectors)
    end = _reachable_rotation(left[fold.train.source].T @ right[fold.train.target], start.source.matrix)
    path = Trace()
    for percent in _PERCENTS:
        progress(percent / 100, "Walking from the GAN's map to the supervised one")
        game = Gan(left, right, settings, np.random.default_rng(0))  # the same batches at every stop
        game.map = between(start.source.matrix, end, percent / 100)
        losses = [game.train_discriminator()[0] for _ in range(_TRAINING_STEPS)]
        moved = replace(start, source=replace(start.source, matrix=game.map))
        record(
            path,
            step=percent,
            discriminator_loss=float(np.mean(losses[-_MEASURED_STEPS:])),
            criterion=criterion(left, right, game.map, settings.criterion_words),
            p_at_1=sampled_precision(moved, source, target, fold),
        )
    return path


def between(start: Matrix, end: Matrix, share: float) -> Matrix:
    """Turn ``start`` towards the rotation ``end`` by the shortest way, while its stretch fades evenly."""
    from scipy.linalg import fractional_matrix_power

    rotation = nearest_rotation(start.astype(np.float64))
    stretch = (1 - share) * start @ rotation.T + share * np.eye(len(start))
    return (stretch @ rotation @ fractional_matrix_power(rotation.T @ end, share).real).astype(np.float32)


def _reachable_rotation(cross_covariance: Matrix, start: Matrix) -> Matrix:
    """Return the best map that rotations of ``start`` can reach.

    If Procrustes' map is a mirror image, that is it with its weakest direction turned round.
    """
    left, _, right = svd(cross_covariance.astype(np.float64))
    left[:, -1] *= np.linalg.slogdet(left @ right)[0] * np.linalg.slogdet(start)[0]
    return left @ right
