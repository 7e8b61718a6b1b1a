"""Two made-up languages, in which each kind of evidence can be given or withheld."""

import numpy as np

from isocore import Lexicon, Space
from tests.support import clustered, rotation

WORDS = 600


def spellings(letters, seed):
    random = np.random.default_rng(seed)
    return list(dict.fromkeys("".join(random.choice(list(letters), 7)) for _ in range(2 * WORDS)))[:WORDS]


def languages(*, shape=False, cognates=False, forms=False):
    """Word i translates word i, and the target's rows are shuffled. With ``forms``, words come in inflected pairs."""
    random, vectors = np.random.default_rng(5), clustered(WORDS, 24)
    left, right = spellings("abcdefgiklmnoprstu", 1), spellings("абвгдезиклмнопрсту", 2)
    if cognates:
        right = [f"{word}o" for word in left]
    if forms:
        vectors[1::2] = vectors[::2] + 0.1 * random.standard_normal((WORDS // 2, 24))
        left[1::2], right[1::2] = [f"{word}ing" for word in left[::2]], [f"{word}ыш" for word in right[::2]]
    moved = vectors @ rotation(24) if shape else random.standard_normal(vectors.shape)
    order = random.permutation(WORDS)
    source = Space.from_array(vectors, left, name="left")
    target = Space.from_array(moved[order], [right[row] for row in order], name="right")
    pairs = [(left[row], right[row]) for row in random.permutation(WORDS)]
    return source, target, Lexicon(tuple(pairs[:400]), "seeds"), Lexicon(tuple(pairs[400:]), "test")


def verses(pairs, count=1500):
    """Return lines of six words, and their translations in another order."""
    random = np.random.default_rng(3)
    lines = [random.choice(len(pairs), 6, replace=False) for _ in range(count)]
    return [[" ".join(pairs[row][side] for row in line[:: 1 - 2 * side]) for line in lines] for side in (0, 1)]


def write_verses(folder, pairs):
    paths = folder / "left.txt", folder / "right.txt"
    for path, lines in zip(paths, verses(pairs), strict=True):
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return paths
