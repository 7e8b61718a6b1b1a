"""Showing users' text as they typed it. Nearly everything in Streamlit renders Markdown."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

import streamlit as st

from isocore.alignment import METHODS
from isocore.core.display.numbers import show
from isocore.core.display.titles import space_title
from isocore.core.display.wording import setting_title, with_labels
from isocore.core.errors import IsocoreError, explain
from isocore.ui.shell import state

_LABELS = {
    "collection": "fastText trained on",
    "columns": "Source and target columns",
    "against": "Against",
    "control": "Control",
    "control_corpus": "Corpus of the control language",
    "control_lexicon": "Lexicon from the source into it",
    "documents": "Parallel text",
    "drop_affixes": "Drop the affixes",
    "encoding": "Encoding",
    "language": "Language",
    "lemmatizer": "Headwords",
    "lexicon": "Lexicon",
    "max_words": "Words to read",
    "method": "Method",
    "min_count": setting_title("min_count"),
    "model": "Model",
    "normalize": "Preprocessing",
    "retrieval": "Retrieval",
    "seed_pairs": "Seed pairs",
    "settings": "Settings",
    "sheet": "Sheet",
    "source_text": "Text in the source's language",
    "test": "Test lexicon",
    "tokenizer": "Splitting into words",
    "tokens": "Tokens in the target's corpus",
    "train": "Seed lexicon",
    "whole": "Whole fit",
} | {name: method.title for name, method in METHODS.items()}
"""The field that stands for each argument of the library, and the title for each method's name."""

_ORDINARY = re.compile(r"""\(?["'“]?(?!www\.)(P@\d+|([-+](?=\d))?\w+([-.,'’/–]\w+)*)?[%…]?["'”]?\)?[.,;:?]?""")


def code(text: str) -> str:
    """Return Markdown for a name or a word. Only a code span is safe from links, emoji and arrows too."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    # Streamlit rewrites this prefix even inside code; a word joiner hides it and shows as nothing.
    shown = re.sub(r"\s", " ", text).replace(":material/", ":\u2060material/")
    return f"{fence} {shown} {fence}"


def space(name: str) -> str:
    """Return Markdown for a space's title."""
    return code(space_title(name))


def answer(sentence: str) -> None:
    """Show the sentence that a page opens with."""
    st.markdown(f"**{literal(sentence)}**")


def literal(sentence: str) -> str:
    """Return Markdown for a sentence with users' text in it: whatever could be markup goes into code spans."""
    titled = re.sub(r"recorded/[\w-]+/[\w-]+", lambda name: space_title(name[0]), sentence)
    words = with_labels(titled, _LABELS).split()
    return " ".join(re.sub(r"([_.)])", r"\\\1", word) if _ORDINARY.fullmatch(word) else code(word) for word in words)


def notes(sentences: Iterable[str]) -> None:
    for sentence in sentences:
        st.caption(f":material/info: {literal(sentence)}")


def metrics(
    values: Mapping[str, tuple[float | str | None, str]], chance: Mapping[str, float | None] | None = None
) -> None:
    """Show a row of numbers by title, each with its meaning one hover away, and its level of ``chance`` below."""
    with st.container(horizontal=True, gap=24):
        for title, (value, meaning) in values.items():
            below = None if (level := (chance or {}).get(title)) is None else f"chance {show(level)}"
            shown = value if isinstance(value, str) else show(value)
            st.metric(title, shown, below, delta_color="off", delta_arrow="off", help=meaning, width="content")


@contextmanager
def messages() -> Iterator[None]:
    """Show a fault as a message, and carry on after the block."""
    try:
        yield
    except state.NotStoredYet as delay:
        st.info(literal(str(delay)), icon=":material/hourglass_empty:")
    except (IsocoreError, OSError, MemoryError) as error:
        st.error(literal(state.discreet(explain(error))), icon=":material/error:")
