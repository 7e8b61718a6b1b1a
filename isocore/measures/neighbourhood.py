"""One word's neighbours in the source, beside its translation's in the target."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from isocore.core.arrays import Values
from isocore.core.display.result import Part, Result
from isocore.core.kernel.similarity import nearest, nearest_within
from isocore.core.normalize import normalized, unit
from isocore.core.space import Space

_LINKS = 2


@dataclass(frozen=True, eq=False)
class Neighbourhood:
    centre: str
    rows: tuple[int, ...]
    words: tuple[str, ...]
    cosines: Values
    edges: tuple[tuple[int, int], ...]
    """Each neighbour is joined to the two others it is nearest to; the numbers are places in ``words``."""

    def groups(self) -> int:
        """Count the communities among the neighbours, which often are the word's senses."""
        import networkx as nx

        return len(nx.community.greedy_modularity_communities(nx.Graph(self.edges))) if self.edges else 0


@dataclass(frozen=True, eq=False, repr=False)
class Neighbourhoods(Result):
    """A word's nearest neighbours, and its translation's."""

    source_name: str
    target_name: str
    source: Neighbourhood
    target: Neighbourhood
    shared: tuple[tuple[int, int, str], ...]
    """A place in the source's words, the place of its translation in the target's, and who says so."""

    def records(self) -> list[dict[str, Any]]:
        return [
            {"side": role, "word": word, "cosine": cosine, "shared": any(pair[side] == place for pair in self.shared)}
            for side, (role, half) in enumerate((("source", self.source), ("target", self.target)))
            for place, (word, cosine) in enumerate(zip(half.words, half.cosines.tolist(), strict=True))
        ]

    def parts(self) -> Iterator[Part]:
        yield f"{len(self.shared)} of {len(self.source.words)} neighbours translate each other"
        rows = map(list, zip(self.source.words, self.target.words, strict=False))
        yield [[f"{self.source.centre} in {self.source_name}", f"{self.target.centre} in {self.target_name}"], *rows]


def neighbourhood(space: Space, row: int, k: int, normalize: str) -> Neighbourhood:
    vectors = unit(normalized(space.vectors, normalize))
    found = nearest(vectors[[row]], vectors, k, exclude=np.array([row]))
    rows = found.rows[0]
    links = nearest_within(vectors[rows], _LINKS).rows.tolist()
    edges = sorted({(min(place, other), max(place, other)) for place, others in enumerate(links) for other in others})
    words = tuple(space.words[row] for row in rows)
    return Neighbourhood(space.words[row], tuple(rows.tolist()), words, found.scores[0], tuple(edges))


def shared_neighbours(
    source: Neighbourhood, target: Neighbourhood, authorities: Mapping[str, set[tuple[int, int]]]
) -> tuple[tuple[int, int, str], ...]:
    """Pair up as many neighbours as possible, one to one: the same spelling first, then the first authority's."""
    import networkx as nx

    graph = nx.Graph()
    for weight, (authority, translations) in enumerate(reversed(list(authorities.items()))):
        for left, source_row in enumerate(source.rows):
            for right, target_row in enumerate(target.rows):
                if (source_row, target_row) in translations:
                    alike = len(authorities) * (source.words[left] == target.words[right])
                    graph.add_edge((0, left), (1, right), weight=1 + weight + alike, authority=authority)
    matched = map(sorted, nx.max_weight_matching(graph, maxcardinality=True))
    return tuple(sorted((a[1], b[1], graph.edges[a, b]["authority"]) for a, b in matched))
