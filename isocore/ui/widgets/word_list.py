"""The control that restricts a page's measures to some of the words."""

import base64
import re
from itertools import pairwise
from typing import Any

import numpy as np
import streamlit as st

from isocore.core.display.plurals import counted
from isocore.core.errors import InputError
from isocore.core.space import Space
from isocore.evaluation.bli.scores import frequency_edges
from isocore.ui.shell import state, text
from isocore.ui.shell.pair import Pair

FROM_THE_MAP = "Chosen on the map"

_MOST_FREQUENT, _OWN = "The most frequent", "My own list"


def choose_words(pair: Pair) -> dict[str, Any]:
    """Return the argument of ``isocore.measure`` for the choice: nothing, or ``words``."""
    edges = frequency_edges(len(pair.source))
    bands = {f"Lexicon words ranked {a + 1:,}–{b:,}": (a, b) for a, b in pairwise(edges)}
    meaning = "Which words are measured. A listed word counts if the lexicon translates it."
    offered = [_MOST_FREQUENT, *bands, FROM_THE_MAP, _OWN]
    choice = st.selectbox("Words", offered, key="words", help=meaning, **state.IN_URL)
    if choice == FROM_THE_MAP:
        return _from_the_map(pair.source)
    if choice in bands:
        return {"words": pair.source.words[slice(*bands[choice])]}
    if choice == _OWN:
        typed = st.text_area("Source words, separated by commas or spaces", key="word-list", **state.IN_URL)
        return {"words": tuple(re.findall(r"[^\s,]+", typed))} if typed.strip() else {}
    return {}


def _from_the_map(source: Space) -> dict[str, Any]:
    """Read the address: the space's fingerprint and a bit for each row, as assets/word-map/words.js writes them."""
    found = re.fullmatch(r"(\w{8})\.((?:[\w-]{4})*(?:[\w-]{2,3})?)", st.query_params.get("chosen", ""), re.ASCII)
    if not found or not source.fingerprint.startswith(found[1]):
        raise InputError("No words of this source are chosen. On the Explore page, open a region or lasso some words.")
    bits = np.unpackbits(np.frombuffer(base64.urlsafe_b64decode(found[2] + "=="), np.uint8))
    words = tuple(source.words[row] for row in np.flatnonzero(bits[: len(source)]))
    st.caption(f"{counted(len(words), 'word')}: {' '.join(map(text.code, words[:4]))} …")
    return {"words": words}
