"""Evidence from the map between the two spaces."""

from isocore.alignment.supervised.vecmap import vecmap
from isocore.core.lexicon import Pairs
from isocore.core.normalize import unit
from isocore.drafting.evidence.kind import Evidence, Judge, by_csls

_NOMINEES = 40
_HUB_WORDS = 10_000


class MapEvidence(Evidence):
    title = "Map"
    summary = "The two words are used alike: VecMap, fitted on the seeds, puts their vectors close together."

    def judge(self, seeds: Pairs) -> Judge:
        source, target = self.source.space.vectors, self.target.space.vectors
        fit = vecmap(source, target, self.languages.with_vectors(seeds))
        mapped = unit(source @ fit.source), unit(target[: self.target.size] @ fit.target)
        return by_csls(*mapped, "cosine", count=_NOMINEES, hub_words=_HUB_WORDS)
