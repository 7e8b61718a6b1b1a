"""The trained model behind a space, which has vectors for words that the space lacks."""

from functools import partial
from pathlib import Path

from isocore.api.inputs import (
    SpaceLike,
)
from isocore.core.space import Space
from isocore.drafting.languages import Model
from isocore.training.models import MODEL_FILES, is_model_of, vectors_of
from isocore.workspace import Workspace
from isocore.workspace.cache import Steps
from isocore.workspace.run_stores import FINAL


def find_model(given: SpaceLike | None, space: Space | None, workspace: Workspace) -> Path | None:
    """Find the model that a space came from: its own file, the one beside its .vec, or its run's."""
    if given is None or space is None:
        return None
    if not isinstance(given, Space) and (path := Path(given)).is_file():
        places = [path, path.with_suffix(".bin"), *map(path.with_name, MODEL_FILES * (path.stem == FINAL))]
    else:
        owner, _, label = space.name.partition("/")
        run = workspace.folder("runs").items().get(owner) if label == FINAL else None
        places = [run.folder / name for name in MODEL_FILES] if run else []
    return next((place for place in places if place.is_file() and is_model_of(place, space)), None)


def vectors_from(model: Path | None, steps: Steps) -> Model | None:
    if model is None:
        return None
    return lambda words: steps.kept(partial(vectors_of, model, words), "vectors", model, words)
