"""Where two spaces are isomorphic: each one's independent components, and which of them a map pairs up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from isocore.alignment.unsupervised.components import Components, correlations
from isocore.core.alignment import Alignment, Trace
from isocore.core.errors import InputError
from isocore.core.kernel.matching import match_uncompiled
from isocore.core.normalize import unit
from isocore.core.space import Space
from isocore.evaluation.bli.result import AlignResult

PARTNERS_FROM = 0.4
"""Two topics are partners if their loadings correlate this well, over the words that the map pairs. A random
map gives up to 0.3."""

_TOPICS, _WORDS_PER_TOPIC = 24, 10
_WORDS, _PAIRED_WORDS, _TOP_WORDS = 5_000, 3_000, 8


@dataclass(frozen=True)
class TopicMatching:
    """Under one map, each source topic's best target topic, one to one, and their correlation."""

    partners: list[int]
    strengths: list[float]

    @property
    def found(self) -> int:
        return sum(strength >= PARTNERS_FROM for strength in self.strengths)

    def columns(self) -> dict[str, float]:
        """Return it as a row of a trace."""
        named: dict[str, Sequence[float]] = {"partner": self.partners, "strength": self.strengths}
        return {f"{name} {topic}": value for name, values in named.items() for topic, value in enumerate(values)}

    @classmethod
    def in_trace(cls, trace: Trace, row: int) -> "TopicMatching":
        partners, strengths = (
            [values[row] for key, values in trace.items() if key.startswith(name)] for name in ("partner", "strength")
        )
        return cls([int(partner) for partner in partners], strengths)


@dataclass(frozen=True, eq=False)
class SharedTopics:
    """The top words of each side's topics, and a matching of those."""

    names: tuple[str, str]
    source: list[list[str]]
    target: list[list[str]]
    matching: TopicMatching

    def under(self, matching: TopicMatching) -> "SharedTopics":
        return replace(self, matching=matching)


class TopicPairing:
    """Decomposes two spaces once, and matches their topics under any number of maps."""

    def __init__(self, source: Space, target: Space) -> None:
        self.spaces = source, target
        count = min(_TOPICS, *(min(space.dimension, len(space) // _WORDS_PER_TOPIC) for space in self.spaces))
        if count < 2:
            raise InputError(f"Topics need two dimensions and {2 * _WORDS_PER_TOPIC} words in each space.")
        random = np.random.default_rng(0)
        self.loadings = [Components.of(space.vectors[:_WORDS], count, random).loadings for space in self.spaces]

    def topics(self) -> SharedTopics:
        """Return them with nothing matched."""
        source, target = (
            [[space.words[row] for row in np.argsort(-topic)[:_TOP_WORDS]] for topic in loadings.T]
            for space, loadings in zip(self.spaces, self.loadings, strict=True)
        )
        return SharedTopics((self.spaces[0].name, self.spaces[1].name), source, target, TopicMatching([], []))

    def matching(self, alignment: Alignment) -> TopicMatching:
        from scipy.optimize import linear_sum_assignment

        source, target = (space.vectors[:_PAIRED_WORDS] for space in self.spaces)
        pairs = match_uncompiled(unit(alignment.map_source(source)), unit(alignment.map_target(target))).union()
        alike = correlations(self.loadings[0][pairs.source], self.loadings[1][pairs.target])
        rows, partners = linear_sum_assignment(alike, maximize=True)
        return TopicMatching(partners.tolist(), [round(float(similarity), 3) for similarity in alike[rows, partners]])


def topics_under(result: AlignResult) -> SharedTopics:
    pairing = TopicPairing(result.source, result.target)
    return pairing.topics().under(pairing.matching(result.alignment))
