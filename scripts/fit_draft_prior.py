"""Fit assets/draft-prior.json: the rankers of a draft dictionary that has few seeds or none.

    python -m scripts.fit_draft_prior DATA [INPUTS ...]

There is one for each set of inputs. Each pair is drafted without its lexicon, or from the lexicon's first lines alone,
and the rest says what was right. Only training lexicons are read, and of the Bibles only `testaments.TUNED_ON`. Run it
from the repository's top after changing the evidence.
"""

import sys
import tempfile
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks import testaments
from isocore import Lexicon, Space, read_lexicon, read_space
from isocore.core.normalize import DEFAULT_NORMALIZATION
from isocore.drafting.drafter import Drafter
from isocore.drafting.held_out import Labelled
from isocore.drafting.languages import Languages
from isocore.drafting.ranker import PRIOR_FILE, UNTESTED_BOLDNESS, Ranker
from isocore.drafting.supervision import Supervision
from isocore.io.atomic import read_json, write_json
from isocore.word_alignment.bitext import Bitext, Spaces

WORDS, OUTSIDE_THE_TEXT = 1_000, 0.3
# Lexicons that list few forms are fewer, and nearer to what a small language has, so the others give fewer words each.
WORDS_OF_A_FULL_LEXICON, SPARING_LEXICONS = 500, ("dov", "san")
# A seed that was found confirms itself through these, rightly or wrongly, so only a pair's own lexicon may weigh them.
UNWEIGHED = "forms: close target form", "forms: source form", "forms: much like one seed pair", "spelling: same letters"
LINKS = "parallel: share of the links", "parallel: share of the source", "parallel: forward links"
SHARE_OF_THE_LINKS = 0.3
EVERYTHING = "text and source space and target space"
SPACES = [  # target, lexicon, how many of its lines are seeds
    ("small/office-help.eu", "en-eu/en-eu.train.5000.eu", 600),
    ("small/novels-250k.es", "en-es/en-es.train.5000.muse", 0),
    ("small/novels-250k.es", "en-es/en-es.train.5000.muse", 600),
    ("vectors/es", "en-es/en-es.train.5000.panlex", 0),
    ("vectors/ja", "en-ja/en-ja.train.5000.wiki", 600),
]
DOCUMENTS = [  # target, lexicon, the English text
    ("small/bible.bn", "en-bn-ta/en-bn.train.5000.wiki", "bible.en"),
    ("small/office-help.eu", "en-eu/en-eu.train.5000.eu", "office-help.en"),
]


def labelled(spaces: Spaces, texts: tuple[Path, ...], lexicon: Lexicon, seeds: int = 0, count: int = WORDS) -> Labelled:
    languages = Languages.of(spaces, Bitext.read(texts, spaces) if texts else None, DEFAULT_NORMALIZATION)
    supervision = Supervision(languages, Lexicon(lexicon.pairs[:seeds]), Lexicon(lexicon.pairs[seeds:]))
    listed = np.setdiff1d(supervision.tested.known_sources, supervision.uncheckable)
    words = np.random.default_rng(0).permutation(listed)
    if texts:
        inside = languages.source.counts[words] > 0
        words = np.r_[words[inside][:count], words[~inside][: int(OUTSIDE_THE_TEXT * count)]]
    drafter, answers = Drafter(supervision), supervision.right_answers(supervision.tested)
    return drafter.labelled(drafter.fitted, words if texts else words[:count], answers, supervision.seeds.pairs)


def pairs_for(inputs: str, data: Path, scratch: Path) -> Iterator[Labelled]:
    @cache
    def space(name: str) -> Space:
        return read_space(data / f"{name}.vec.xz")

    def lexicon(name: str) -> Lexicon:
        return read_lexicon(data / "lexicons" / f"{name}.trans")

    english = space("vectors/en")
    if inputs == "spaces":
        yield from (labelled((english, space(name)), (), lexicon(file), seeds) for name, file, seeds in SPACES)
    elif inputs == EVERYTHING:
        for name, file, text in DOCUMENTS:
            texts = tuple(data / "documents" / f"{side}.jsonl.xz" for side in (text, Path(name).name))
            yield labelled((english, space(name)), texts, lexicon(file))
            yield labelled((space(name), english), texts[::-1], lexicon(file).swapped())
        yield labelled((english, space("vectors/es")), testaments.written(data, "spa", scratch), lexicon(SPACES[3][1]))
    else:
        for code in testaments.TUNED_ON:
            texts, listed = testaments.written(data, code, scratch), testaments.lexicon(data, code)
            count = WORDS if code in SPARING_LEXICONS else WORDS_OF_A_FULL_LEXICON
            if "target" not in inputs:
                yield labelled((english if "source" in inputs else None, None), texts, listed, count=count)
            if "source" not in inputs:
                yield labelled(
                    (None, english if "target" in inputs else None), texts[::-1], listed.swapped(), count=count
                )


def nearer_the_links(ranker: Ranker, held: Labelled) -> Ranker:
    """Most lexicons are of European languages. What their endings and cognates teach can mislead in any other."""
    features = held.candidates.features * np.isin(held.candidates.names, LINKS)
    plain = Ranker({}, {}).weighed(replace(held, candidates=replace(held.candidates, features=features))).weights
    mixed = {name: weight + SHARE_OF_THE_LINKS * (plain[name] - weight) for name, weight in ranker.weights.items()}
    return replace(ranker, weights=mixed)


def fitted(inputs: str, parts: list[Labelled]) -> Ranker:
    held = Labelled.join(parts)
    held.candidates.features[:, :, np.isin(held.candidates.names, UNWEIGHED * (inputs == "spaces"))] = 0
    ranker = Ranker({}, {"share": 1}).weighed(held)
    if inputs == EVERYTHING:  # into English or Spanish is easier than what these inputs are for
        held = Labelled.join(parts[: 2 * len(DOCUMENTS) : 2])
    elif inputs != "spaces":
        ranker = nearer_the_links(ranker, held)
    ranker = ranker.calibrated(held[held.new])
    weights, calibration = (
        {name: round(value, 2) for name, value in table.items()} for table in (ranker.weights, ranker.calibration)
    )
    return replace(
        ranker, weights=weights, calibration=calibration, boldness=min(round(ranker.boldness, 2), UNTESTED_BOLDNESS)
    )


def main(data: Path, chosen: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for inputs in chosen or list(read_json(PRIOR_FILE)):
            ranker = fitted(inputs, list(pairs_for(inputs, data, Path(scratch))))
            write_json(PRIOR_FILE, read_json(PRIOR_FILE) | {inputs: asdict(ranker)})


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
