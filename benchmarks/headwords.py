"""Headwords without a lemmatiser, from a New Testament into English, checked by simplemma."""

from collections.abc import Iterator

import numpy as np
from simplemma import is_known

import isocore
from benchmarks import testaments
from benchmarks.data import Data
from benchmarks.figure import Figure
from isocore.text.lemmas import by_simplemma

LANGUAGES = {"spa": "es", "deu": "de", "hun": "hu", "tur": "tr"}


def grouped(data: Data, code: str, language: str) -> Iterator[Figure]:
    texts = testaments.written(data.folder, code, data.scratch)
    table = isocore.dictionary(documents=texts, reverse=True, lemmatizer="none").to_frame()
    headwords = dict(zip(table["source"], table["headword"], strict=True))
    lemmas = by_simplemma({*headwords, *headwords.values()}, language)
    forms = {form: headword for form, headword in headwords.items() if form != headword}
    right = [lemmas[form] == lemmas[headword] for form, headword in forms.items()]
    shortening = 1 - len(set(headwords.values())) / len(headwords)
    yield Figure(f"{code}: the list of {len(headwords):,} words is shorter by", shortening, at_least=0.25)
    yield Figure("  grouped forms that have their headword's lemma", float(np.mean(right)), at_least=0.8)
    known = [is_known(form, language) and is_known(headword, language) for form, headword in forms.items()]
    yield Figure("  where simplemma knows both", float(np.mean(np.array(right)[known])))


def run(data: Data) -> Iterator[Figure]:
    with data.empty_workspace():
        for code, language in LANGUAGES.items():
            yield from grouped(data, code, language)
