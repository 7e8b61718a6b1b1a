"""The papers' experiments: a module and a table entry for each."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from isocore.core.errors import InputError
from isocore.core.settings import choose
from isocore.io.atomic import check_format
from isocore.io.streams import open_stream
from isocore.studies.engine.study import FORMAT, Spec, Study
from isocore.studies.hartmann.algorithms import (
    ALGORITHM_PAIRS,
    HYPERPARAMETER_CONTROL,
    NORMALIZATION_CONTROL,
    SAMPLE_SIZE,
)
from isocore.studies.vulic.learning_curves import (
    CONVERGENCE,
    CORPUS_SIZE,
    PREPROCESSING,
    SAME_LANGUAGE,
    TRAINING_DURATION,
)
from isocore.studies.vulic.many_languages import MANY_LANGUAGES
from isocore.studies.vulic.topics import TOPIC_CONTROL

STUDIES: dict[str, Study[Any]] = {
    "corpus-size": CORPUS_SIZE,
    "training-duration": TRAINING_DURATION,
    "same-language": SAME_LANGUAGE,
    "preprocessing": PREPROCESSING,
    "convergence": CONVERGENCE,
    "many-languages": MANY_LANGUAGES,
    "topic-control": TOPIC_CONTROL,
    "algorithms": ALGORITHM_PAIRS,
    "normalization-control": NORMALIZATION_CONTROL,
    "hyperparameter-control": HYPERPARAMETER_CONTROL,
    "sample-size": SAMPLE_SIZE,
}


def read_spec(path: Path) -> dict[str, Any]:
    with open_stream(path) as stream:
        text = "\n".join(line for _, line in stream.lines("utf-8"))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        hint = " Write a Windows path with / or in 'single quotes'." if "\\" in text else ""
        raise InputError(f"{path.name}: not valid TOML: {error}.{hint}") from None


def check_spec(values: Mapping[str, Any]) -> Spec:
    check_format(values.get("format", FORMAT), FORMAT, "The spec")
    if "study" not in values:
        raise InputError(f'The spec needs a line study = "…", with one of: {", ".join(STUDIES)}.')
    return choose(STUDIES, str(values["study"]), "study").configure(None, values)
