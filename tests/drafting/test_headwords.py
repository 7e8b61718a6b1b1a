import numpy as np
import pytest

import isocore
from isocore.drafting.headwords.stems import by_stem
from isocore.text.lemmas import by_simplemma
from tests.drafting.support import spellings


@pytest.fixture(scope="module")
def spanish(tmp_path_factory):
    workspace = isocore.Workspace(tmp_path_factory.mktemp("home"))
    return [
        isocore.dictionary(documents="demo/bible", reverse=True, lemmatizer=name, workspace=workspace).entries
        for name in ("auto", "none")
    ]


def test_a_lemmatiser_is_found_and_names_and_function_words_are_told(spanish):
    entries = spanish[0]
    assert entries.headwords.lemmatizer == "es"
    assert {entries.headword(form) for form in ("había", "habéis", "han")} == {"haber"}
    kinds = [entries.headwords.kind(word) for word in ("pedro", "jerusalem", "de", "había", "agua", "dijo")]
    assert kinds == ["name", "name", "function word", "function word", "", ""]


def test_without_one_the_list_is_a_quarter_shorter_and_mostly_right(spanish):
    heads = {word: spanish[1].headword(word) for word in spanish[1].open_proposals}
    lemmas = by_simplemma(heads, "es")
    assert len(set(heads.values())) < 0.75 * len(heads) and all(heads[head] == head for head in heads.values())
    assert np.mean([lemmas[form] == lemmas[head] for form, head in heads.items() if form != head]) > 0.8


@pytest.mark.parametrize("forms", [("{}o", "{}os"), ("umu{}", "aba{}")])
def test_regular_forms_are_grouped_at_either_end_if_they_share_a_translation(forms):
    stems, meanings = spellings("bdkmnst", 0)[:200], spellings("abcdefg", 1)[:201]
    translations = {
        form.format(stem): {meaning: 0.7} for stem, meaning in zip(stems, meanings, strict=False) for form in forms
    }
    translations[stranger := forms[1].format(stems[0])] = {meanings[200]: 0.7}
    heads = by_stem(translations)
    assert heads[stranger] == stranger
    assert all(heads[forms[1].format(stem)] == forms[0].format(stem) for stem in stems[1:])
    own = forms[1].format(stems[1])
    assert by_stem(translations, {own})[forms[0].format(stems[1])] == own


def test_the_lemmatiser_knows_the_names_among_vectors_in_lower_case():
    draft = isocore.dictionary("demo/en", "demo/es-small", train="demo/en-es", max_words=1500)
    assert [draft.entries.headwords.kind(word) for word in ("david", "england", "water")] == ["name", "name", ""]
