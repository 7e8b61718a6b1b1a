"""The control that restricts a page's measures to some of the words."""

import re
from itertools import pairwise
from typing import Any

import streamlit as st

from isocore.evaluation.bli.scores import frequency_edges
from isocore.ui.shell import state
from isocore.ui.shell.pair import Pair

_MOST_FREQUENT, _OWN = "The most frequent", "My own list"


def choose_words(pair: Pair) -> dict[str, Any]:
    """Return the argument of ``isocore.measure`` for the choice: nothing, or ``words``."""
    edges = frequency_edges(len(pair.source))
    bands = {f"Lexicon words ranked {a + 1:,}–{b:,}": (a, b) for a, b in pairwise(edges)}
    meaning = "Which words are measured. A listed word counts if the lexicon translates it."
    choice = st.selectbox("Words", [_MOST_FREQUENT, *bands, _OWN], key="words", help=meaning, **state.IN_URL)
    if choice in bands:
        return {"words": pair.source.words[slice(*bands[choice])]}
    if choice == _OWN:
        typed = st.text_area("Source words, separated by commas or spaces", key="word-list", **state.IN_URL)
        return {"words": tuple(re.findall(r"[^\s,]+", typed))} if typed.strip() else {}
    return {}
