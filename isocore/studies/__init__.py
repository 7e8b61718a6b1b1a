"""The papers' experiments: a module and a table entry for each."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from isocore.core.errors import InputError
from isocore.core.settings import choose
from isocore.io.atomic import check_format
from isocore.io.streams import open_stream
from isocore.studies.engine.spec import FORMAT, Spec
from isocore.studies.engine.study import Study
from isocore.studies.hartmann import algorithms
from isocore.studies.hartmann.languages import LANGUAGE_ALGORITHM
from isocore.studies.vulic import learning_curves
from isocore.studies.vulic.many_languages import MANY_LANGUAGES
from isocore.studies.vulic.text_curves import TEXT_CURVES
from isocore.studies.vulic.topics import TOPIC_CONTROL

STUDIES: dict[str, Study[Any]] = {
    "corpus-size": learning_curves.CORPUS_SIZE,
    "training-duration": learning_curves.TRAINING_DURATION,
    "same-language": learning_curves.SAME_LANGUAGE,
    "preprocessing": learning_curves.PREPROCESSING,
    "convergence": learning_curves.CONVERGENCE,
    "many-languages": MANY_LANGUAGES,
    "text-curves": TEXT_CURVES,
    "topic-control": TOPIC_CONTROL,
    "algorithms": algorithms.ALGORITHM_PAIRS,
    "normalization-control": algorithms.NORMALIZATION_CONTROL,
    "hyperparameter-control": algorithms.HYPERPARAMETER_CONTROL,
    "sample-size": algorithms.SAMPLE_SIZE,
    "language-algorithm": LANGUAGE_ALGORITHM,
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
