"""The draft dictionary from English: its scores, the truth of its probabilities, and its time."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

import isocore
from benchmarks.data import LEXICONS, Data
from benchmarks.figure import Figure
from benchmarks.process import run_isocore
from isocore import DictionaryResult, Lexicon, Space
from isocore.io.corpora import read_corpus
from isocore.io.vectors import text
from isocore.word_alignment.bitext import Bitext

_BASQUE = "en-eu/en-eu.train.5000.eu.trans", "en-eu/en-eu.test.2000.eu.trans"
_BENGALI, _TAMIL = (
    (f"en-bn-ta/en-{code}.train.5000.wiki.trans", f"en-bn-ta/en-{code}.test.2000.wiki.trans") for code in ("bn", "ta")
)
PAIRS = [  # target, lexicons, with documents, least P@1
    ("small/novels-250k.es", LEXICONS["es"], False, 0.492),
    ("small/office-help.eu", _BASQUE, False, 0.215),
    ("small/office-help.eu", _BASQUE, True, 0.419),
    ("small/bible.bn", _BENGALI, False, 0),
    ("small/bible.bn", _BENGALI, True, 0.168),
    ("small/bible.ta", _TAMIL, True, 0.135),
    ("vectors/es", LEXICONS["es"], False, 0.842),
    ("vectors/ja", LEXICONS["ja"], False, 0.197),
]


def documents(data: Data, target: str) -> list[Path]:
    corpus, language = Path(target).name.split(".")
    return [data.folder / "documents" / f"{corpus}.{own}.jsonl.xz" for own in ("en", language)]


def scored(data: Data, name: str, files: tuple[str, str], texts: bool, least: float) -> Iterator[Figure]:
    source, target = data.given("vectors/en"), data.given(name)
    train, test = (isocore.read_lexicon(data.folder / "lexicons" / file) for file in files)
    given = documents(data, name) if texts else None
    draft = isocore.dictionary(source, target, train=train, test=test, documents=given, words=5_000)
    title = f"{name}{', with documents' * texts} ({'usable' if draft.usable else 'not usable'}): P@1"
    yield Figure(title, draft.p_at_1, at_least=max(least, draft.baseline_p_at_1 - 0.01))
    yield Figure("  without copies", draft.p_at_1_without_copies)
    yield Figure("  VecMap with CSLS", draft.baseline_p_at_1)
    pairs, right = test.resolve(source, target).pairs, dict[str, set[str]]()
    for word, translation in zip(pairs.source, pairs.target, strict=True):
        right.setdefault(source.words[word], set()).add(target.words[translation])
    sure = (entry for entry in draft.entries.surest if entry.source in right and entry.probability >= 0.8)
    hits = [entry.target in right[entry.source] for entry in sure]
    share = sum(hits) / max(len(hits), 1)
    yield Figure(f"  right among the {len(hits)} given 0.8 or more", share, at_least=0.75 if len(hits) >= 20 else None)


def noise(data: Data) -> Figure:
    """The Spanish lexicon, with each Spanish word replaced by random letters and a random vector."""
    spanish, random = data.given("small/novels-250k.es"), np.random.default_rng(0)
    names = {word: "".join(random.choice(list("абвгдежзиклмнопрст"), 9)) for word in spanish.words}
    train = Lexicon(tuple((word, names[own]) for word, own in data.lexicons("es")[0].pairs if own in names))
    target = Space.from_array(random.normal(size=spanish.vectors.shape), names.values())
    return Figure(
        "noise is usable", isocore.dictionary(data.given("vectors/en"), target, train=train).usable, at_most=0
    )


def seedless(data: Data, name: str, files: tuple[str, str], texts: bool) -> Iterator[Figure]:
    """The probabilities are the prior's, and the training lexicon checks them."""
    source, target = data.given("vectors/en"), data.given(name)
    draft = partial(isocore.dictionary, source, target, documents=documents(data, name) if texts else None)
    title = f"{name}, no seeds{', with documents' * texts}: usable"
    yield Figure(title, draft().usable, at_most=None if texts else 0)
    listed = isocore.read_lexicon(data.folder / "lexicons" / files[0])
    tested = draft(test=listed)
    checked = tested.cutoff(0.6)
    yield Figure(f"  right among the {checked.checked:,} that should be 60% right", checked.checked_precision or 0)
    if texts:
        yield _overstatement(tested, listed, Bitext.read(tuple(documents(data, name))))


def _overstatement(draft: DictionaryResult, listed: Lexicon, bitext: Bitext) -> Figure:
    """Ask as for the Testaments: the words that the text has five times, as it has a listed translation."""
    source, target = (set(side.words[: (side.counts >= 5).sum()]) for side in (bitext.source, bitext.target))
    asked, pairs = {word for word, other in listed.pairs if word in source and other in target}, set(listed.pairs)
    sure = [entry for entry in draft.entries.surest if entry.source in asked][: len(asked) // 3]
    stated, right = np.mean([(entry.probability, entry[:2] in pairs) for entry in sure], axis=0)
    return Figure(
        f"  the surest third of {len(asked):,} common words: {right:.0%} listed. Stated", stated, at_most=right + 0.15
    )


def _many_seeds(data: Data, listed: Path) -> Path:
    """Write a lexicon's pairs, and then again with a letter added to either word, so that 50,000 of them teach."""
    pairs = isocore.read_lexicon(listed).pairs
    more = [(source + left, target + right) for left, right in ("s ", " s", "e ") for source, target in pairs]
    (path := data.scratch / "many.tsv").write_text(
        "".join(f"{a.strip()}\t{b.strip()}\n" for a, b in (*pairs, *more)), "utf-8"
    )
    return path


def timed(data: Data) -> Iterator[Figure]:
    english, out = data.unpacked("en"), data.scratch / "draft.csv"
    train, test = data.lexicon_files("ja")
    large = run_isocore("dictionary", english, data.unpacked("ja"), "--train", train, "--test", test, "--out", out)
    yield Figure("20,000 words against 19,531: seconds", large.seconds, at_most=60)
    yield Figure("  peak MB", large.megabytes, at_most=1_500)

    listed = data.folder / "bibles" / "lexicons" / "eng-spa.tsv.xz"
    many = run_isocore(
        "dictionary",
        english,
        data.unpacked("es"),
        "--train",
        _many_seeds(data, listed),
        "--test",
        data.lexicon_files("es")[1],
    )
    yield from many.figures(f"{many.report['seed_pairs']:,} seed pairs", megabytes=1_500)

    sides = [{own.document: own.text for own in read_corpus(path)} for path in documents(data, "small/bible.bn")]
    even = [name for name, own in sides[0].items() if own.count("\n") == sides[1].get(name, "").count("\n")]
    files, bengali = [data.scratch / f"{side}.txt" for side in ("en", "bn")], data.given("small/bible.bn")
    for path, side in zip(files, sides, strict=True):
        path.write_text(verses := "\n".join(side[name] for name in even), encoding="utf-8")
    text.write(small := data.scratch / "small.vec", bengali.words, bengali.vectors)
    test = data.folder / "lexicons" / _BENGALI[1]
    aligned = run_isocore("dictionary", english, small, "--documents", *files, "--test", test)
    yield from aligned.figures(f"{len(verses.splitlines()):,} aligned verses and no seeds", megabytes=1_500)
    yield Figure("  P@1", aligned.report["p_at_1"], at_least=0.129)


def run(data: Data) -> Iterator[Figure]:
    with data.empty_workspace():
        for pair in PAIRS:
            yield from scored(data, *pair)
        yield noise(data)
        for name, files, texts, _ in PAIRS:
            yield from seedless(data, name, files, texts)
    with data.empty_workspace():
        yield from timed(data)
