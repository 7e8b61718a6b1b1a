import numpy as np
import pytest

import isocore
from isocore import Lexicon, Space
from isocore.core.lexicon.glosses import GlossReader
from isocore.diagnosis.lexicon_choice import fitting_lexicon
from tests.support import rotated_pair, write_lexicon

STYLES = "to {}", "(a) {}", "the {} (of old)", "{}; a long tale of it, told twice", "{}"


def space_of(*words):
    return Space.from_array(np.ones((len(words), 1)), words)


@pytest.mark.parametrize(
    ("gloss", "words"),
    [
        ("to eat", "eat"),
        ("(a) house; home", "house|home"),
        ("Fluss, Strom", "Fluss|Strom"),
        ("1. to eat sth. 2. dine [formal]", "eat|dine"),
        ("house (big (very), old)", "house"),
        ("he/she", "he|she"),
        ("dog /dɒg/", "dog"),
        ("'house'", "house"),
        ("to_eat", "eat"),
        ("to.eat; be.red; help.s.o.", "eat|red|help"),
        ("give.back", "give.back"),
        ("the.hague", "the hague"),
        ("房子，家", "房子|家"),
        ("соба́ка", "собака"),
        ("ёж, ѓавол, café, ka'", "ёж|ѓавол|café|ka'"),
        ("the hague", "the hague"),
        ("the hague; to go", "the hague|go"),
        ("to give up", "to give up"),
        ("1,000", "1,000"),
        ("no.", "no."),
        ("km/h", "km/h"),
        ("(", "("),
    ],
)
def test_the_words_of_a_gloss(gloss, words):
    assert GlossReader(space_of("to", "a", "eat", "the hague", "hague", "give")).words(gloss) == words.split("|")


def test_an_article_is_dropped_in_its_own_language_only(workspace):
    english, spanish = (GlossReader(workspace.space(name)) for name in ("demo/en", "demo/es"))
    assert (english.words("a house"), english.words("los angeles")) == (["house"], ["los angeles"])
    assert (spanish.words("la casa"), spanish.words("a menudo")) == (["casa"], ["a menudo"])


def glossed(lexicon):
    """Return the pairs as glosses, of which the first lists two words on each side, and as bare words."""
    styled = [(STYLES[row % 5].format(source), target) for row, (source, target) in enumerate(lexicon.pairs)]
    return [(f"{styled[0][0]}; s1", "t0, t1"), *styled[2:]], [
        ("s0", "t0"),
        ("s0", "t1"),
        ("s1", "t0"),
        *lexicon.pairs[1:],
    ]


def test_glosses_give_what_the_bare_words_give_and_are_stored_as_typed(tmp_path, workspace):
    source, target, lexicon = rotated_pair(200, noise=0.6)
    typed, bare = glossed(lexicon)
    path = write_lexicon(tmp_path / "glosses.tsv", typed)
    name = workspace.add_lexicon(isocore.read_lexicon(path))
    assert list(workspace.lexicon(name).pairs) == typed
    expected = isocore.align(source, target, lexicon=bare)
    for given in (path, name, typed, dict(typed)):
        result = isocore.align(source, target, lexicon=given, workspace=workspace)
        assert (result.p_at_1, result.mrr) == (expected.p_at_1, expected.mrr)
        assert not any("usable (" in note for note in result.notes)


def test_a_draft_learns_from_the_words_and_shows_the_wording(workspace):
    source, target, lexicon = rotated_pair(200, noise=0.4)
    test = [*lexicon.pairs[150:], ("s1", "t1")]
    typed, bare = glossed(Lexicon(lexicon.pairs[:100]))
    drafts = [
        isocore.dictionary(source, target, train=train, test=test, workspace=workspace) for train in (typed, bare)
    ]
    seeds, proposed = (
        [[row for row in draft.entries.rows() if row[4] == status] for draft in drafts]
        for status in ("seed", "proposed")
    )
    assert [row[:2] for row in seeds[0]] == typed
    assert proposed[0] == proposed[1]
    assert (drafts[0].seed_pairs, drafts[0].p_at_1) == (drafts[1].seed_pairs, drafts[1].p_at_1)
    assert drafts[0].translate("s5") == [("t5", 1.0)]


def test_sentences_are_a_lexicon_for_spaces_of_sentences():
    source, target, _ = rotated_pair(60)
    pairs = [(f"This is line {row}.", f"Es la línea {row}.") for row in range(60)]
    with pytest.raises(isocore.InputError, match="holds sentences"):
        isocore.align(source, target, lexicon=pairs)
    spaces = (Space.from_array(source.vectors, rows) for rows in zip(*pairs, strict=True))
    assert not any("sentences" in note for note in isocore.align(*spaces, lexicon=pairs).notes)


def test_lexicons_are_joined_through_their_glosses():
    source, target, _ = rotated_pair(100)
    lists = [
        Lexicon([(f"{start}p{row}", f"{side}{row} (n)") for row in range(100)])
        for start, side in (("to ", "s"), ("", "t"))
    ]
    assert fitting_lexicon(lists, source, target).pairs == tuple(zip(source.words, target.words, strict=True))
