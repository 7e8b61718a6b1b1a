"""Pairs of spaces whose right translations are known, with the words hidden and the target turned at random."""

import time
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

import isocore
from isocore import Lexicon, Space
from isocore.evaluation.bli.result import AlignResult

SEED_WORDS, TEST_WORDS = slice(0, 2_000), slice(2_000, 3_500)


@dataclass(frozen=True)
class Pair:
    name: str
    source: Space
    target: Space
    train: Lexicon
    test: Lexicon

    @classmethod
    def hidden(cls, name: str, source: Space, target: Space, lexicons: tuple[Lexicon, ...] = ()) -> "Pair":
        """Without ``lexicons`` each word is its own translation."""
        lexicons = lexicons or tuple(
            Lexicon(tuple((word, word) for word in source.words[ranks])) for ranks in (SEED_WORDS, TEST_WORDS)
        )
        rows = (lexicon.resolve(source, target).pairs for lexicon in lexicons)
        train, test = (
            Lexicon(tuple((f"s{a}", f"t{b}") for a, b in zip(p.source, p.target, strict=True))) for p in rows
        )
        turn = np.linalg.qr(np.random.default_rng(7).standard_normal((target.dimension,) * 2))[0]
        left = Space.from_array(source.vectors, (f"s{row}" for row in range(len(source))))
        right = Space.from_array(target.vectors @ turn, (f"t{row}" for row in range(len(target))))
        return cls(name, left, right, train, test)

    @cached_property
    def supervised(self) -> float:
        return self.align("procrustes", train=self.train)[0].p_at_1 or 0.0

    def align(self, method: str, **options: Any) -> tuple[AlignResult, float]:
        """Return the result by CSLS, and the seconds that fitting and scoring took."""
        started = time.perf_counter()
        result = isocore.align(self.source, self.target, method=method, test=self.test, retrieval="csls", **options)
        return result, time.perf_counter() - started
