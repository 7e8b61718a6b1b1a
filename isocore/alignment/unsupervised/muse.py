"""MUSE without a dictionary (Conneau et al., 2018): the adversarial game, then Procrustes refinement."""

from typing import Any

import numpy as np
from pydantic import Field

from isocore.alignment.method import Fit, Method, Problem, clamp_notes, record
from isocore.alignment.supervised.procrustes import procrustes
from isocore.alignment.unsupervised.gan import Gan, GanSettings
from isocore.core.alignment import Trace
from isocore.core.arrays import Matrix
from isocore.core.errors import IsocoreError
from isocore.core.kernel.matching import match
from isocore.core.kernel.similarity import FLOPS
from isocore.core.lexicon import Pairs
from isocore.core.normalize import unit

_LEAST_RATE = 1e-6


class AdversarialSettings(GanSettings):
    map_rate: float = Field(2.0, gt=0, description="The map's learning rate at the start.")
    epochs: int = Field(25, ge=1, description="After each, the map is judged by the criterion and the best is kept.")
    rounds: int = Field(200, ge=1, description="Steps of the map in one epoch.")
    decay: float = Field(0.98, gt=0, le=1, description="Multiplies the map's rate after each epoch.")
    shrink: float = Field(
        1.0, gt=0, le=1, description="Multiplies it too when the criterion is below its best, from the second time on."
    )
    criterion_words: int = Field(2_000, ge=2, description="The criterion is taken among this many frequent words.")
    refinements: int = Field(5, ge=0, description="Rounds of Procrustes on the map's own dictionary.")
    refinement_words: int = Field(5_000, ge=2, description="That dictionary is among this many frequent words.")
    report_rounds: int = Field(50, ge=1, description="Steps of the map between two rows of the trace.")


def criterion(source: Matrix, target: Matrix, matrix: Matrix, words: int) -> float:
    """Return the mean cosine of the frequent source words to their translations by CSLS."""
    mapped, others = unit(source[:words] @ matrix), unit(target[:words])
    return float(np.einsum("ij,ij->i", mapped, others[match(mapped, others).forward]).mean())


def orthogonality_error(matrix: Matrix) -> float:
    """Return the root mean square of ``s² - 1`` over the singular values: 0 for a rotation."""
    return float(np.sqrt(np.mean((np.linalg.svd(matrix, compute_uv=False) ** 2 - 1) ** 2)))


def _fit(problem: Problem, settings: AdversarialSettings) -> Fit:
    best, matrix, trace, notes = _play(problem, settings)
    kept, refined = 0, matrix
    source, target = problem.source[: settings.refinement_words], problem.target[: settings.refinement_words]
    for number in range(1, settings.refinements + 1):
        problem.progress(0.95, f"Procrustes refinement {number} of {settings.refinements}")
        translations = match(unit(source @ refined), unit(target)).forward
        refined = procrustes(source, target, Pairs(np.arange(len(source)), translations))
        if (score := criterion(problem.source, problem.target, refined, settings.criterion_words)) > best:
            best, matrix, kept = score, refined, number
    origin = f"refinement {kept}" if kept else "the game"
    clamped = clamp_notes(problem, settings, "words", "criterion_words", "refinement_words")
    return Fit.onto_target(matrix, trace, (*clamped, *notes, f"The map is from {origin}, with criterion {best:.3f}."))


def _play(problem: Problem, settings: AdversarialSettings) -> tuple[float, Matrix, Trace, tuple[str, ...]]:
    """Return the best criterion at the end of an epoch, that map, the trace, and notes."""
    game = Gan(problem.source, problem.target, settings, np.random.default_rng(problem.seed))
    best, best_map, trace = -np.inf, game.map, Trace()
    rate, fallen, step = settings.map_rate, False, 0
    for epoch in range(1, settings.epochs + 1):
        while step < epoch * settings.rounds:
            rounds = min(settings.report_rounds, epoch * settings.rounds - step)
            losses, step = _rounds(game, rounds, rate), step + rounds
            if not np.isfinite([*losses.values(), np.abs(game.map).max()]).all():
                return best, best_map, trace, (_overflowed(step, best),)
            score = criterion(problem.source, problem.target, game.map, settings.criterion_words)
            record(trace, step=step, **losses, criterion=score, orthogonality=orthogonality_error(game.map))
            problem.observe(step, Fit.onto_target(game.map, trace))
            share = step / (settings.epochs * settings.rounds)
            problem.progress(0.95 * share, f"Adversarial game, epoch {epoch} of {settings.epochs}")
        rate *= settings.decay
        if score > best:
            best, best_map = score, game.map
        elif score < best:
            rate, fallen = rate * (settings.shrink if fallen else 1), True
        if rate < _LEAST_RATE:
            break
    return best, best_map, trace, ()


def _rounds(game: Gan, count: int, rate: float) -> dict[str, float]:
    """Play some rounds, and return their mean losses and accuracy."""
    judged, fooled = [], []
    with np.errstate(over="ignore", invalid="ignore"):  # the caller looks for overflow
        for _ in range(count):
            judged += [game.train_discriminator() for _ in range(game.settings.discriminator_steps)]
            fooled.append(game.train_map(rate))
        loss, accuracy = np.mean(judged, axis=0)
        return {"discriminator_loss": loss, "map_loss": float(np.mean(fooled)), "discriminator_accuracy": accuracy}


def _overflowed(step: int, best: float) -> str:
    message = f"The game's numbers overflowed by round {step:,}"
    if best == -np.inf:
        raise IsocoreError(f"{message}. Normalise the vectors, or lower the rates.")
    return f"{message}, so it ended there."


def _seconds(settings: AdversarialSettings, words: int, dimension: int) -> float:
    steps = settings.epochs * settings.rounds * (settings.discriminator_steps + 1)
    return 10 + steps * (4e-4 + 12 * settings.batch * settings.hidden * (dimension + settings.hidden) / FLOPS)


PAPER: dict[str, Any] = {
    "normalize": "none",
    "words": 75_000,
    "length": 0,
    "hidden": 2_048,
    "batch": 32,
    "discriminator_steps": 5,
    "discriminator_rate": 0.1,
    "beta": 0.001,
    "map_rate": 0.1,
    "epochs": 5,
    "rounds": 31_250,
    "shrink": 0.5,
    "criterion_words": 10_000,
    "refinement_words": 15_000,
    "report_rounds": 250,
}

STEADY: dict[str, Any] = {
    "length": 3.0,
    "hidden": 256,
    "batch": 32,
    "discriminator_steps": 5,
    "discriminator_rate": 0.1,
    "beta": 0.01,
    "map_rate": 1.0,
}
"""The paper's discriminator schedule at a small size. The default takes bolder steps, and succeeds more often."""

ADVERSARIAL = Method(
    title="Adversarial (MUSE)",
    summary="The map learns to fool a network that tells the two spaces apart. No dictionary; often fails.",
    model=AdversarialSettings,
    presets={"paper": PAPER, "steady": STEADY},
    fit=_fit,
    needs="nothing",
    seconds=_seconds,
    iterative=True,
    scored_on_the_way=True,
)
