"""``isocore inspect``."""

from isocore.api.inputs import SpaceLike, load_space
from isocore.core.arguments import public
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.normalize import DEFAULT_NORMALIZATION, normalized
from isocore.core.progress import Progress, part, silent
from isocore.measures.geometry import geometry
from isocore.measures.measure import Cloud
from isocore.measures.result import InspectResult
from isocore.workspace import Workspace


@public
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

    Args:
        space: A ``Space``, a vector file, or a name in the workspace.
        normalize: The preprocessing: "none", "unit", "unit-center-unit" (the default) or "iterative".
        max_words: Use at most this many words, from the top.
        encoding: Of the text files.
        workspace: Where names are looked up. By default ``Workspace()``.
        progress: Called with the share of the work that is done, and what is being done.

    Returns:
        An ``InspectResult``, with the geometry as ``raw`` and as ``preprocessed``.

    Example:
        >>> import isocore
        >>> isocore.inspect("demo/en", max_words=500).to_dict()["dimension"]
        300
    """
    loaded = load_space(space, max_words, encoding, workspace, part(progress, 0, 0.6))
    progress(0.6, "Measuring the geometry")
    preprocessed = geometry(Cloud.of_all(normalized(loaded.vectors, normalize)))
    return InspectResult(
        loaded, geometry(Cloud.of_all(loaded.vectors)), preprocessed, {"normalize": normalize, "max_words": max_words}
    )
