"""The GAN of Conneau et al. (2018): a linear map against a discriminator, as MUSE's code trains them."""

import numpy as np
from pydantic import Field

from isocore.alignment.method import MethodSettings
from isocore.alignment.unsupervised.discriminator import Discriminator
from isocore.core.arrays import Matrix


class GanSettings(MethodSettings):
    words: int = Field(5_000, ge=2, description="The batches are drawn from this many frequent words.")
    length: float = Field(
        6.0, ge=0, le=100, description="Each space is scaled to this mean vector length. 0 leaves it as it is."
    )
    hidden: int = Field(128, ge=1, le=8_192, description="Units in each of the discriminator's two hidden layers.")
    dropout: float = Field(0.1, ge=0, lt=1, description="The share of the discriminator's inputs that is hidden.")
    smoothing: float = Field(0.1, ge=0, lt=0.5, description="The labels are this far from 0 and 1.")
    batch: int = Field(64, ge=1, le=4_096, description="Words of each side in one step.")
    discriminator_steps: int = Field(2, ge=1, description="Steps of the discriminator for each step of the map.")
    discriminator_rate: float = Field(0.3, gt=0, description="The discriminator's learning rate.")
    beta: float = Field(0.05, ge=0, le=0.5, description="How hard each step pulls the map back towards a rotation.")


class Gan:
    """The map and the discriminator, with the frequent words that they train on. The map starts as the identity."""

    def __init__(self, source: Matrix, target: Matrix, settings: GanSettings, random: np.random.Generator) -> None:
        self.source, self.target = (_scaled(rows[: settings.words], settings.length) for rows in (source, target))
        self.settings, self.random = settings, random
        self.map = np.eye(source.shape[1], target.shape[1], dtype=source.dtype)
        self.discriminator = Discriminator(target.shape[1], settings.hidden, random, source.dtype.type)
        self.labels = np.repeat([1 - settings.smoothing, settings.smoothing], settings.batch).astype(source.dtype)

    def train_discriminator(self) -> tuple[float, float]:
        """Take one step. Return the loss and the accuracy on the batch, before the step."""
        _, rows = self.draw()
        kept = 1 - self.settings.dropout
        rows *= (self.random.random(rows.shape, dtype=np.float32) < kept) / np.float32(kept)
        predictions = self.discriminator.judge(rows)
        self.discriminator.learn(predictions, self.labels, self.settings.discriminator_rate)
        return predictions.loss(self.labels), predictions.accuracy(self.labels)

    def train_map(self, rate: float) -> float:
        """Take one step towards the opposite labels, then one towards a rotation. Return the loss."""
        loss, gradient = self.map_gradient(*self.draw())
        moved, beta = self.map - rate * gradient, self.settings.beta
        self.map = (1 + beta) * moved - beta * self._product(moved, self._product(moved.T, moved))
        return loss

    def map_gradient(self, words: Matrix, rows: Matrix) -> tuple[float, Matrix]:
        predictions, flipped = self.discriminator.judge(rows), 1 - self.labels
        gradient = self.discriminator.input_gradient(predictions, flipped, len(words))
        return predictions.loss(flipped), self._product(words.T, gradient)

    def draw(self) -> tuple[Matrix, Matrix]:
        """Return some source words, and a batch: those words mapped, then as many target words."""
        words, others = (
            rows[self.random.integers(len(rows), size=self.settings.batch)] for rows in (self.source, self.target)
        )
        return words, np.concatenate([self._product(words, self.map), others])

    def _product(self, left: Matrix, right: Matrix) -> Matrix:
        # NumPy and SciPy each bring a BLAS. Taking turns between them makes their threads fight for the cores.
        return self.discriminator.multiply(1, right.T, left.T).T


def _scaled(rows: Matrix, length: float) -> Matrix:
    mean = float(np.linalg.norm(rows, axis=1).mean())
    return rows * (length / mean) if length and mean else rows
