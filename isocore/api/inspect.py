"""``isocore inspect``."""

from isocore.api.inputs import SpaceLike, load_space
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.normalize import DEFAULT_NORMALIZATION, normalized
from isocore.core.progress import Progress, part, silent
from isocore.measures.geometry import geometry
from isocore.measures.measure import Cloud
from isocore.measures.result import InspectResult
from isocore.workspace import Workspace


def inspect(
    space: SpaceLike,
    *,
    normalize: str = DEFAULT_NORMALIZATION,
    max_words: int = DEFAULT_MAX_WORDS,
    encoding: str = "utf-8",
    workspace: Workspace | None = None,
    progress: Progress = silent,
) -> InspectResult:
    """Describe one space's geometry and health, as it was read and after preprocessing.

    >>> inspect("demo/en", max_words=1000).to_dict()["dimension"]
    300
    """
    loaded = load_space(space, max_words, encoding, workspace, part(progress, 0, 0.6))
    progress(0.6, "Measuring the geometry")
    preprocessed = geometry(Cloud.whole(normalized(loaded.vectors, normalize)))
    return InspectResult(
        loaded, geometry(Cloud.whole(loaded.vectors)), preprocessed, {"normalize": normalize, "max_words": max_words}
    )
