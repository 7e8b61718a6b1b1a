"""Fit assets/draft-prior.json: the weights of a draft dictionary that has few seeds or none.

    python scripts/fit_draft_prior.py DATA

Each pair is drafted without its lexicon, or from the lexicon's first lines alone, and the rest says what was right.
Only training lexicons are read. Run it after changing the evidence.
"""

import sys
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from isocore import Lexicon, Space, read_lexicon, read_space
from isocore.drafting.bitext import Bitext
from isocore.drafting.candidates import Candidates
from isocore.drafting.drafter import Drafter
from isocore.drafting.held_out import Labelled
from isocore.drafting.materials import Materials
from isocore.drafting.ranker import PRIOR_FILE, Ranker
from isocore.io.atomic import write_json

WORDS = 1_000
# A seed that was found confirms itself through these, rightly or wrongly, so only a pair's own lexicon may weigh them.
UNWEIGHED = "close target form", "source form", "shared passages", "shared passages, by stem", "same letters"
PAIRS = [  # target, lexicon, how many of its lines are seeds, documents
    ("small/bible.bn", "en-bn-ta/en-bn.train.5000.wiki", 0, ("bible.en", "bible.bn")),
    ("small/office-help.eu", "en-eu/en-eu.train.5000.eu", 0, ("office-help.en", "office-help.eu")),
    ("small/office-help.eu", "en-eu/en-eu.train.5000.eu", 600, None),
    ("small/novels-250k.es", "en-es/en-es.train.5000.muse", 0, None),
    ("small/novels-250k.es", "en-es/en-es.train.5000.muse", 600, None),
    ("vectors/es", "en-es/en-es.train.5000.panlex", 0, None),
    ("vectors/ja", "en-ja/en-ja.train.5000.wiki", 600, None),
]


def labelled(data: Path, english: Space, name: str, file: str, seeds: int, texts: tuple[str, str] | None) -> Labelled:
    target, lexicon = read_space(data / f"{name}.vec.xz"), read_lexicon(data / "lexicons" / f"{file}.trans")
    train, rest, bitext = Lexicon(lexicon.pairs[:seeds]), Lexicon(lexicon.pairs[seeds:]), None
    if texts:
        left, right = (data / "documents" / f"{text}.jsonl.xz" for text in texts)
        bitext = Bitext.read((left, right), (english, target), "utf-8", "words")
    drafter = Drafter(materials := Materials(source=english, target=target, train=train, test=rest, bitext=bitext))
    words = np.random.default_rng(0).permutation(materials.tested.known_sources)[:WORDS]
    return drafter.labelled(drafter.candidates, words, materials.tested.pairs, materials.seeds.pairs)


def padded(own: Labelled, widest: Candidates) -> Labelled:
    """Parallel text comes last among the places and the features, so a pair without it gets zeros there."""
    places, features = np.subtract(widest.features.shape, own.candidates.features.shape)[1:]
    more = [(0, 0), (0, places)]
    rows, nominated, right = (
        np.pad(own.candidates.rows, more),
        np.pad(own.candidates.nominated, more),
        np.pad(own.right, more),
    )
    values = np.pad(own.candidates.features, [(0, 0), (0, places), (0, 0)], "wrap")
    values = np.pad(values, [(0, 0), (0, 0), (0, features)])
    values[:, :, [name in UNWEIGHED for _, name in widest.names]] = 0
    candidates = replace(widest, queries=own.candidates.queries, rows=rows, features=values, nominated=nominated)
    return replace(own, candidates=candidates, right=right)


def main(data: Path) -> None:
    english = read_space(data / "vectors" / "en.vec.xz")
    parts = [labelled(data, english, *pair) for pair in PAIRS]
    fitted = Ranker({}, [1, 0, 0, 0, 0, 0, 0]).fitted(
        Labelled.join([padded(own, parts[0].candidates) for own in parts])
    )
    weights = {name: round(weight, 2) for name, weight in fitted.weights.items()}
    write_json(PRIOR_FILE, asdict(Ranker(weights, np.round(fitted.calibration, 2).tolist(), round(fitted.boldness, 2))))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
