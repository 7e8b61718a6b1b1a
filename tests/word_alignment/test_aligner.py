from itertools import product

import numpy as np
import pytest

import isocore
from isocore import InputError
from isocore.word_alignment import aligner, loops
from isocore.word_alignment.bitext import Bitext, TextSide
from tests.drafting.support import languages, spellings, write_verses


def most_linked(source, target):
    bitext = Bitext(TextSide.of("a", source, str.split), TextSide.of("b", target, str.split))
    links = aligner.link_words(bitext)
    order = np.argsort(links.agreed)
    pairs = zip(links.pairs.source[order], links.pairs.target[order], strict=True)
    return {bitext.source.words[one]: bitext.target.words[other] for one, other in pairs}, links


def lines(words, count=400, length=7):
    return [list(line) for line in np.random.default_rng(0).choice(words, (count, length))]


def test_the_posteriors_are_those_of_every_path_summed():
    random, words, origins = np.random.default_rng(0), 4, 3
    emissions, unlinked = random.random((words, origins), np.float32), random.random(words, np.float32) / 5
    jumps = random.random(2 * loops.FAR + 1, np.float32)
    moves, expected, total = loops._moves(origins, jumps), np.zeros((words, origins)), 0
    for start, path in product(range(origins), product([None, *range(origins)], repeat=words)):
        chance, place = 1 / (1 + start), start
        for word, origin in enumerate(path):
            chance *= unlinked[word] if origin is None else moves[place, origin] * emissions[word, origin]
            place = place if origin is None else origin
        total += chance
        expected += chance * (np.array(path)[:, None] == np.arange(origins))
    assert loops._by_jumps(emissions, unlinked, jumps, np.zeros_like(jumps)) == pytest.approx(
        expected / total, abs=1e-3
    )


def test_positions_tell_apart_words_that_always_come_together():
    words = spellings("abcdefg", 0)
    text = lines(words[:50])
    for line, start in zip(text, range(50, 250, 2), strict=False):
        line[1], line[5] = words[start : start + 2]
    best, _ = most_linked(*([" ".join(map(case, line)) for line in text] for case in (str, lambda word: word[::-1])))
    assert np.mean([best[word] == word[::-1] for word in words[50:250]]) > 0.95


@pytest.mark.parametrize("form", ["{stem}{affix}", "{affix}{stem}"])
def test_forms_that_stand_once_each_are_linked_through_their_stem_at_either_end(form):
    random, affixes = np.random.default_rng(1), iter(spellings("hijklmnop", 1))
    text = lines(spellings("abcdefg", 0)[:30], count=140, length=4)
    forms = [[form.format(stem=word, affix=next(affixes)) for word in line] for line in text]
    best, _ = most_linked([" ".join(line) for line in forms], [" ".join(random.permutation(line)) for line in text])
    assert np.mean([stem in word for word, stem in best.items()]) > 0.9


def test_long_and_empty_passages_are_aligned_and_a_text_past_the_limit_says_so(monkeypatch):
    words = spellings("abcdefg", 0)[:80]
    text = [*lines(words, 30, 500), [], ["alone"]]
    sides = [" ".join(line) for line in text], [" ".join(line).upper() for line in [*text[:-2], ["alone"], []]]
    best, links = most_linked(*sides)
    assert all(best[word] == word.upper() for word in words) and not links.notes
    monkeypatch.setattr(aligner, "_MOST_CELLS", 500_000)
    assert "Only the first 10 parallel passages" in most_linked(*sides)[1].notes[0]


def test_check_takes_the_surest_links_as_its_lexicon_and_says_so(tmp_path):
    source, target, train, test = languages(shape=True)
    documents = write_verses(tmp_path, train.pairs + test.pairs)
    checked = isocore.check(source, target, documents=documents, remedies=False)
    assert checked.verdict == "aligns" and "surest word links of a parallel text" in repr(checked)
    with pytest.raises(InputError, match="without `lexicon`"):
        isocore.check(source, target, documents=documents, lexicon=train)
