"""Buttons that hand over a map, mapped vectors or a space."""

import io
import json
from collections.abc import Callable, Mapping, Sequence

import streamlit as st

from isocore.core.arrays import Matrix
from isocore.core.space import Space
from isocore.evaluation import dictionary
from isocore.evaluation.result import AlignResult
from isocore.io import maps
from isocore.io.vectors import text
from isocore.ui.figures import download


def offer(result: AlignResult, more: Mapping[str, tuple[str, Callable[[], bytes]]] | None = None) -> None:
    source, target, alignment = result.source, result.target, result.alignment

    def saved_map() -> bytes:
        maps.write_alignment(alignment, buffer := io.BytesIO())
        return buffer.getvalue()

    files = {
        "Map": (maps.FILE_NAME, saved_map),
        "Mapped source": ("source.vec", lambda: _vec(source.words, alignment.map_source(source.vectors))),
        "Mapped target": ("target.vec", lambda: _vec(target.words, alignment.map_target(target.vectors))),
        "Dictionary": (dictionary.FILE_NAME, lambda: dictionary.induced_dictionary(result)),
        "Scores": ("result.json", lambda: json.dumps(result.to_dict(), indent=2).encode()),
    }
    with st.container(horizontal=True):
        for label, (name, make) in {**files, **(more or {})}.items():
            download(label, make, name)


def offer_space(space: Space) -> None:
    download("Vectors", lambda: _vec(space.words, space.vectors), "vectors.vec")


def _vec(words: Sequence[str], vectors: Matrix) -> bytes:
    return b"".join(text.encode(words, vectors))
