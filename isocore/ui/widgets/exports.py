"""Buttons that hand over a map, mapped vectors or a space."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

import streamlit as st

from isocore.core.space import Space
from isocore.evaluation.bli import exports
from isocore.evaluation.bli.result import AlignResult
from isocore.io.vectors import text
from isocore.ui.shell.figures import download

_LABELS = ("Map", "Mapped source", "Mapped target", "Nearest words", "Scores")


def offer(result: AlignResult, more: Mapping[str, tuple[str, Callable[[], bytes]]] | None = None) -> None:
    with st.container(horizontal=True):
        for label, (name, content) in zip(_LABELS, exports.files(result).items(), strict=True):
            download(label, partial(_joined, content), name)
        for label, (name, make) in (more or {}).items():
            download(label, make, name)


def offer_space(space: Space) -> None:
    download("Vectors", partial(_joined, partial(text.encode, space.words, space.vectors)), "vectors.vec")


def _joined(content: Callable[[], Iterable[bytes]]) -> bytes:
    return b"".join(content())
