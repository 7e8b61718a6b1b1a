"""Whether texts that slip are put back in step, sound ones are left alone, and memory grows no faster than the text."""

import json
import lzma
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.data import Data
from benchmarks.figure import Figure
from benchmarks.process import run_process
from isocore.core.errors import InputError
from isocore.io.corpora import read_corpus
from isocore.io.parallel import read_parallel

CHOSEN_ON = ("ces", "dan", "fin", "ind", "quc", "spa")
"""The Bibles on which the thresholds were chosen. Only the count of sound texts includes them."""
DAMAGE = {  # how many slips, the most lines in each, and whether blank lines at the end even the count
    "one line": (1, 1, False),
    "one line, count evened": (1, 1, True),
    "a block of up to 500": (1, 500, False),
    "a block, count evened": (1, 500, True),
    "five slips of up to 20, count evened": (5, 20, True),
    "thirty single lines": (30, 1, False),
}
_TRIALS = 2
_READ = """import sys; from pathlib import Path; from isocore.io.parallel import read_parallel
notes = []; print(sum(1 for _ in read_parallel(tuple(map(Path, sys.argv[1:])), "utf-8", notes)), len(notes))"""

Texts = tuple[list[str], list[str]]


def run(data: Data) -> Iterator[Figure]:
    bibles = {file.name[:3]: _lines(file) for file in sorted((data.folder / "bibles" / "corpus").iterdir())}
    english = bibles.pop("eng")
    touched = sum(bool(_read(data, (english, bible))[1]) for bible in bibles.values())
    yield Figure(f"Of {len(bibles)} sound Bibles, repaired or refused", touched, at_most=0)
    held_out = [(english, bible) for code, bible in bibles.items() if code not in CHOSEN_ON]
    yield from _repairs(data, "Bibles", held_out, at_least=99)
    # These have slips of their own, so a pair is right if the undamaged texts give it too.
    yield from _repairs(data, "help texts", [_help_pages(data, language) for language in ("es", "eu", "gl", "ja")])
    yield from _within_documents(data)
    yield from _memory(data, (english, bibles["spa"]))


def damaged(texts: Texts, slips: int, most: int, evened: bool, random: np.random.Generator) -> Texts:
    """Remove blocks, or insert lines from elsewhere, on either side, at places where both have text."""
    sides = list(texts[0]), list(texts[1])
    filled = [row for row, pair in enumerate(zip(*texts, strict=True)) if all(pair)]
    for row in sorted(random.choice(filled, slips, replace=False), reverse=True):
        side, size = random.integers(2), random.integers(1, most + 1)
        if random.random() < 0.5:
            del sides[side][row : row + size]
        else:
            sides[side][row:row] = [f"{texts[side][other]} *" for other in random.choice(filled, size)]
    for lines in sides if evened else ():
        lines += [""] * (max(map(len, sides)) - len(lines))
    return sides


def _repairs(data: Data, name: str, texts: list[Texts], at_least: float | None = None) -> Iterator[Figure]:
    random, sound = np.random.default_rng(0), [_read(data, sides)[0] for sides in texts]
    for kind, damage in DAMAGE.items():
        right, kept, refused, unsaid = [], [], 0, 0
        for sides, true in [*zip(texts, sound, strict=True)] * _TRIALS:
            broken = damaged(sides, *damage, random)
            found, notes = _read(data, broken)
            refused, unsaid = refused + (not found), unsaid + (not notes)
            if found:
                sources, targets = set(broken[0]), set(broken[1])
                whole = {pair for pair in true if pair[0] in sources and pair[1] in targets}
                right.append(len(found & true) / len(found))
                kept.append(len(found & whole) / len(whole))
        yield Figure(f"{len(texts)} {name}, {kind}: % right", 100 * float(np.mean(right)), at_least)
        yield Figure("  in the worst trial", 100 * min(right))
        yield Figure("  % of the surviving pairs kept", 100 * float(np.mean(kept)))
        yield Figure(f"  of {len(texts) * _TRIALS} trials, refused", refused)
        yield Figure("  read with no note", unsaid)


def _within_documents(data: Data) -> Iterator[Figure]:
    """Every document slips once. Most are too short to make a run, so this measures the pairing by length."""
    random = np.random.default_rng(0)
    for corpus, language in (("bible", "bn"), ("bible", "ta"), ("office-help", "eu"), ("office-help", "ja")):
        documents = _documents(data, corpus, language)
        broken = [damaged(sides, 1, 2, False, random) for sides in documents]
        records = (
            [json.dumps({"id": n, "text": "\n".join(sides[side])}) for n, sides in enumerate(broken)] for side in (0, 1)
        )
        found = {pair for pair in _read(data, (next(records), next(records)))[0] if "\n" not in "".join(pair)}
        true = {(source.strip(), target.strip()) for sides in documents for source, target in zip(*sides, strict=True)}
        yield Figure(
            f"{corpus}.{language} by id, a slip in every document: % of pairs right",
            100 * len(found & true) / len(found),
        )


def _memory(data: Data, texts: Texts) -> Iterator[Figure]:
    pairs = [pair for pair in zip(*texts, strict=True) if all(pair)]
    peaks, sizes = [], []
    for count in (75_000, 150_000, 300_000):
        drawn = [pairs[row] for row in np.random.default_rng(0).integers(len(pairs), size=count)]
        source, target = map(list, zip(*drawn, strict=True))
        del target[count // 3], source[2 * count // 3 : 2 * count // 3 + 50]
        paths = _write(data, (source, target))
        process = run_process(sys.executable, "-c", _READ, *paths)
        peaks.append(process.megabytes)
        sizes.append(sum(path.stat().st_size for path in paths) / 1e6)
        yield from process.figures(f"{count:,} lines with two slips, {sizes[-1]:.0f} MB")
        yield Figure("  lines left out", count - int(process.output.split()[0]), at_least=51, at_most=100)
    yield Figure("MB of memory for each further MB of text", (peaks[-1] - peaks[0]) / (sizes[-1] - sizes[0]), at_most=1)


def _lines(file: Path) -> list[str]:
    return [line.strip() for line in lzma.decompress(file.read_bytes()).decode().removesuffix("\n").split("\n")]


def _documents(data: Data, corpus: str, language: str) -> list[Texts]:
    """Return the documents that have as many lines in English as in the language."""
    files = (data.folder / "documents" / f"{corpus}.{code}.jsonl.xz" for code in ("en", language))
    english, other = ({name: text.split("\n") for name, text in read_corpus(file)} for file in files)
    return [(english[name], other[name]) for name in english if len(english[name]) == len(other.get(name, ()))]


def _help_pages(data: Data, language: str) -> Texts:
    pages = _documents(data, "office-help", language)
    return [line for page in pages for line in page[0]], [line for page in pages for line in page[1]]


def _write(data: Data, texts: Texts) -> tuple[Path, Path]:
    paths = data.scratch / "source.txt", data.scratch / "target.txt"
    for path, lines in zip(paths, texts, strict=True):
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return paths


def _read(data: Data, texts: Texts) -> tuple[set[tuple[str, str]], list[str]]:
    """Return the pairs and the notes, or no pairs and the refusal."""
    notes: list[str] = []
    try:
        return set(filter(all, read_parallel(_write(data, texts), "utf-8", notes))), notes
    except InputError as error:
        return set(), [str(error)]
