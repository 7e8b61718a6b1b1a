"""A comparison in words: its protocol, and why a cell is empty."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from isocore.comparison.rows import PairRow

_LOOKALIKES = (
    "Lookalikes are words that two languages spell alike. They are mostly names and loans, and some are no "
    "translations, so a score on them cannot be set beside one on a lexicon."
)


def describe_protocol(all_rows: Sequence[PairRow], settings: Mapping[str, Any]) -> str:
    if not (rows := [row for row in all_rows if row.forward.p_at_1]):
        return "No pair has a score."

    def span(key: str) -> str:
        low, high = (end(getattr(row.forward, key) for row in rows) for end in (min, max))
        return f"{low:,}" if low == high else f"{low:,} to {high:,}"

    lexicons = list(dict.fromkeys(row.lexicon_title for row in rows))
    which = "Each pair is marked with its own." * (len(lexicons) > 1)
    retrieval = "CSLS" if settings["retrieval"] == "csls" else "cosine"
    sentences = [
        f"Bilingual lexicon induction from source to target: P@1 and MRR by {retrieval} among all target words "
        f"(at most {settings['max_words']:,}), with 95% Wilson intervals, after "
        f"{settings['normalize']} preprocessing.",
        f"Tested on: {'; '.join(lexicons)}. {which}".strip(),
        *[_LOOKALIKES] * any(row.lookalikes for row in rows),
        f"All methods of a pair are tested on the same {span('test_words')} source words, none of them a seed "
        f"({span('seed_pairs')} seed pairs; random seed {settings['seed']}).",
        "Chance is the best rotation's P@1 when the target's vectors are shuffled.",
    ]
    if len(settings["methods"]) > 1:
        sentences.append(
            "Each method's P@1 is tested against the pair's best by McNemar's exact test, with Holm's correction "
            "for all comparisons of two methods."
        )
    return " ".join(sentences)


def describe_gaps(rows: Sequence[PairRow], unread: Mapping[str, str]) -> Iterator[str]:
    """Say why a space was not read, or a pair has no score. The way back is named only where the way there has one."""
    back = filter(None, (row.reversed() for row in rows if not row.forward.reason))
    for row in (*rows, *back):
        if row.forward.reason:
            yield f"{row.source} with {row.target} has no score. {row.forward.reason}"
    yield from (f"{name} was not read. {reason}" for name, reason in unread.items())
