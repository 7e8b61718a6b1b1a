"""Turning the Python arguments that a message names into flags or field labels, and a setting's key into its title.

A message names an argument in backticks: `max_words`, `overwrite=True`, `normalize='unit'`. That stands as a word of
its own, so a user's word, which a message puts in quotation marks, is never taken for one.
"""

import re
from collections.abc import Mapping

_MENTION = re.compile(r"(?<![^\s(])`([a-z][a-z_]+)(?:='?([\w.-]+|\{[^`{}]*\})'?)?`(?=[).,:;?]*(?:\s|$))")
_SETTING = re.compile(r"'(\w+)': '?([^',}]+)")
_SETTING_TITLES = {
    "beta": "Pull towards a rotation",
    "buckets": "Rows for n-grams",
    "dim": "Dimensions",
    "guard": "Soften the whitening",
    "hidden": "Hidden units",
    "max_n": "Longest n-gram",
    "max_words": "Most words",
    "min_count": "Least count of a word",
    "min_n": "Shortest n-gram",
    "negatives": "Negative samples",
    "normalize": "Preprocessing",
    "rate": "Learning rate",
    "seeds": "Random seeds",
    "tokenizer": "Splitting into words",
    "x_max": "Count with full weight",
}


def setting_title(key: str) -> str:
    """Return a setting's name on a page."""
    return _SETTING_TITLES.get(key, key.replace("_", " ").capitalize())


def mention(**arguments: object) -> str:
    return " ".join(f"`{key}={value!r}`" for key, value in arguments.items())


def with_flags(text: str) -> str:
    """Return a message in the terminal's words.

    >>> with_flags("Lower `max_words`, or use `overwrite=True` and `settings={'dim': 5, 'tokenizer': 'as-is'}`.")
    'Lower --max-words, or use --overwrite and --set dim=5 --set tokenizer=as-is.'
    """

    def flag(found: re.Match[str]) -> str:
        if found[1] == "settings" and found[2]:
            return " ".join(f"--set {key}={value}" for key, value in _SETTING.findall(found[2]))
        return f"--{found[1].replace('_', '-')}" + f" {found[2]}" * (found[2] not in (None, "True"))

    return _MENTION.sub(flag, text)


def with_labels(text: str, labels: Mapping[str, str]) -> str:
    """Return a message in a page's words. A way out for which the page has no field is not offered.

    >>> with_labels("Too large. Lower `max_words`, or pass `overwrite=True`. Set `data`.", {"max_words": "Words"})
    'Too large. Lower “Words”.'
    """

    def label(found: re.Match[str]) -> str:
        if found[1] == "settings" and found[2]:
            return ", ".join(f"“{setting_title(key)}” set to “{value}”" for key, value in _SETTING.findall(found[2]))
        return f"“{labels[found[1]]}”" + f" at {labels.get(found[2], found[2])}" * (found[2] not in (None, "True"))

    sentences = []
    for sentence in re.split(r"(?<=\.) ", text):
        absent = next((found for found in _MENTION.finditer(sentence) if found[1] not in labels), None)
        if absent is None or (opening := sentence[: absent.start()].rpartition(", or ")[0]):
            sentences.append(sentence if absent is None else f"{opening}.")
    return _MENTION.sub(label, " ".join(sentences).replace("` `", "`, `") if _MENTION.search(text) else text)
