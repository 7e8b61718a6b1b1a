import html
import re
import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pytest

import isocore
from isocore.drafting.answers import Answers
from isocore.drafting.examples import Examples
from isocore.drafting.export.articles import articles
from tests.drafting.support import languages, write_verses
from tests.support import AWKWARD_WORDS


@pytest.fixture(scope="module")
def drafts(tmp_path_factory):
    """From Hebrew letters into Cyrillic ones, before and after some answers."""
    folder, (_, _, train, test) = tmp_path_factory.mktemp("texts"), languages()
    letters = str.maketrans("abcdefgiklmnoprstu", "אבגדהוזחטיכלמנסעפצ")
    pairs = [(word.translate(letters), other) for word, other in train.pairs + test.pairs]
    given = {"documents": write_verses(folder, pairs), "workspace": isocore.Workspace(folder)}
    awkward = [(word, f"<b>{word}\x07") for word in AWKWARD_WORDS]
    return (
        pairs,
        isocore.dictionary(**given),
        isocore.dictionary(**given, accepted=[pairs[0], *awkward], rejected=pairs[1:2]),
    )


def senses(draft):
    entries = ElementTree.fromstring(draft.to_lift())
    return {
        (e.findtext("lexical-unit/form/text"), s.findtext("gloss/text")): (e, s)
        for e in entries
        for s in e.iter("sense")
    }


def test_lift_is_valid(drafts, data, tmp_path):
    assert shutil.which("xmllint"), "xmllint is absent; Debian has it in libxml2-utils"
    (path := tmp_path / "draft.lift").write_bytes(drafts[2].to_lift())
    subprocess.run(["xmllint", "--noout", "--relaxng", data / "lift-0.13.rng", path], check=True)


def test_lift_keeps_its_ids_tells_proposals_from_answers_and_has_examples(drafts, tmp_path):
    pairs, before, after = drafts[0], senses(drafts[1]), senses(drafts[2])
    assert [element.attrib for element in before[pairs[0]]] == [element.attrib for element in after[pairs[0]]]
    assert [found[pairs[0]][1].find("trait").get("value") for found in (before, after)] == ["Pending", "Confirmed"]
    assert pairs[1] in before and pairs[1] not in after
    assert len({sense.get("id") for _, sense in after.values()}) == len(after)
    example = after[pairs[2]][1].find("example")
    assert pairs[2][0] in example.findtext("form/text") and pairs[2][1] in example.findtext("translation/form/text")
    (path := tmp_path / "draft.lift").write_bytes(drafts[2].to_lift())
    assert set(isocore.read_lexicon(path).pairs) & set(pairs) == {pairs[0]}


def test_the_print_runs_in_the_headwords_direction_and_keeps_text_as_text(drafts):
    page = drafts[2].to_html().decode()
    assert '<main dir="rtl">' in page and '<p class="example" lang="qab" dir="ltr">' in page
    assert not re.search("<script|https?:", page)
    words = {html.unescape(word) for word in re.findall(r"<dfn><bdi[^<>]*>([^<>]*)<", page)}
    assert words >= {*AWKWARD_WORDS, drafts[0][0][0]}


@pytest.mark.parametrize("typed", [("qꞌaqꞌ", "fire"), ("q'aq'", "fire"), ("Q’aq’", "(a) fire; to burn")])
def test_a_pair_finds_its_example_however_it_is_typed(typed):
    examples = Examples((("Ri qꞌaqꞌ kakꞌatik.", "The fire burns."),), {"q'aq'\tfire": 0})
    assert [side.word for side in examples.find(*typed)] == ["qꞌaqꞌ", "fire"]


def test_the_other_forms_of_a_confirmed_word_stay_as_its_variants(drafts):
    word, (form, gloss), entries = drafts[0][0][0], drafts[0][2], drafts[1].entries
    headwords = replace(entries.headwords, of_forms={form: word})
    confirmed = replace(entries, headwords=headwords, answers=Answers(((word, gloss, "accepted"),)))
    (article,) = (article for article in articles(confirmed, 0.3) if article.headword == word)
    assert article.forms == (form,) and article.senses[0].forms == (word,)


def test_the_headline_names_the_probability_by_which_its_entries_can_be_filtered(drafts):
    least = int(re.search(r"has a probability of (\d+)%", drafts[1].headline)[1]) / 100
    assert least <= drafts[1].entries.surest[drafts[1].cutoff(0.7).entries - 1].probability < least + 0.01
