"""How far a draft can be believed, and what each kind of evidence adds."""

import streamlit as st

from isocore import plots
from isocore.core.display.numbers import show as number
from isocore.drafting.evidence import EVIDENCE
from isocore.drafting.result import HEADLINE_PRECISION, DictionaryResult
from isocore.drafting.stored import Earlier
from isocore.evaluation.bli.scores import SCORE_MEANINGS
from isocore.ui.shell import figures, text


def show(draft: DictionaryResult) -> None:
    if (scored := draft.evaluation) and draft.chance:
        where = f"On {scored.ranking.words:,} {scored.words} whose translation the target has."
        shown = {
            "P@1": (draft.p_at_1, f"{SCORE_MEANINGS['p_at_1']} {where}"),
            "Without copies": (draft.p_at_1_without_copies, SCORE_MEANINGS["p_at_1_without_copies"]),
            "P@10": (draft.p_at_10, SCORE_MEANINGS["p_at_10"]),
            "Seed pairs": (
                draft.seed_pairs,
                "Your pairs that it learnt from, even if one of the two words is unknown.",
            ),
        }
        if scored.baseline:
            shown["VecMap with CSLS"] = draft.baseline_p_at_1, "P@1 of the map alone, on the same words."
        text.metrics(shown, chance={"P@1": draft.chance.value})
    else:
        st.caption("With a word list, the draft is scored on some of its words, and each kind of evidence too.")
    left, right = st.columns(2, gap="large")
    reading = (
        "The line follows from the probabilities."
        + " A point counts only the listed translations as right." * bool(scored)
    )
    figures.plot(left, plots.draft_precision, draft, reading)
    if scored:
        figures.plot(right, plots.draft_evidence, draft, "The shorter a pale bar, the more that evidence adds.")
    header, *cutoffs = draft.cutoff_table()
    st.dataframe([dict(zip(header, row, strict=True)) for row in cutoffs], hide_index=True)
    kinds = (EVIDENCE[kind] for kind in draft.entries.kinds)
    st.markdown("\n".join(f"- **{kind.title}.** {kind.summary}" for kind in kinds))


def before_and_after(earlier: Earlier, draft: DictionaryResult) -> None:
    now = draft.cutoff(HEADLINE_PRECISION).entries
    sentence = f"Proposals that should be {HEADLINE_PRECISION:.0%} right: {earlier.entries:,} before "
    sentence += f"{text.code(earlier.added)} was added, and {now:,} now."
    if draft.calibrated and not earlier.calibrated:
        sentence += (
            " The first figure was an estimate from other languages. The second is checked against your list, which "
            "counts only its own translations as right, and leaves out the words that it translates."
        )
    if None not in (earlier.p_at_1, draft.p_at_1):
        sentence += f" P@1 on held-out seeds: {number(earlier.p_at_1)} before, and {number(draft.p_at_1)} now."
    st.caption(sentence)
