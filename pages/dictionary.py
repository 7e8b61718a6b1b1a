"""Draft a dictionary for a small language, see which entries to believe, and correct it."""

from dataclasses import replace

import streamlit as st

from isocore import plots
from isocore.api.dictionary import DEMO
from isocore.drafting.evidence import EVIDENCE
from isocore.evaluation.bli.scores import SCORE_MEANINGS
from isocore.io.tables import to_csv
from isocore.ui.pages.dictionary import review, start
from isocore.ui.shell import figures, state, text
from isocore.ui.shell.pair import current
from isocore.ui.shell.sections import open_tab
from isocore.ui.widgets import entries
from isocore.workspace.dictionaries import StoredDictionary

workspace = state.workspace()
st.title("Dictionary", anchor=False)
st.caption(
    "Spaces that do not align can still be translated: by word forms, spelling and parallel text, beside the map."
)
with st.expander("Start a new dictionary", key="start", on_change="rerun", **state.IN_URL), text.messages():
    start.form(current())  # also while it is closed, or its uploads would be gone when a draft fails
entries.offer_restore("dictionary")

with st.container(horizontal=True, vertical_alignment="bottom"):
    item = entries.choose("Dictionary", "dictionary", workspace.dictionary_items(), DEMO, "dictionary")
    stored = StoredDictionary(workspace, item)
    answers, fitted = stored.answers(), stored.answers(fitted=True)
    waiting = len({pair for pair, _ in answers.items() ^ fitted.items()})
    # Both are always there, or the first answer would move the entries from under the pointer.
    rows = [[*pair, status] for pair, status in answers.items()]
    figures.download("Your answers", lambda: to_csv(["source", "target", "status"], rows), "answers.csv")
    meaning = "With the answers that are new since the last fit."
    st.button(f"Fit again ({waiting:,})", type="primary", on_click=stored.refit, disabled=not waiting, help=meaning)
    meaning = "Fit the weights and the scores with every answer too. It takes several times as long."
    whole = bool(fitted) and st.toggle("Whole fit", key="whole", help=meaning, **state.IN_URL)

if draft := start.draft(stored, whole):
    (st.success if draft.usable else st.error)(text.literal(draft.headline), icon=":material/dictionary:")
    if scored := draft.evaluation:
        where = f"On {scored.ranking.words:,} {scored.words} whose translation the target space has."
        shown = {
            "P@1": (draft.p_at_1, f"{SCORE_MEANINGS['p_at_1']} {where}"),
            "Without copies": (draft.p_at_1_without_copies, SCORE_MEANINGS["p_at_1_without_copies"]),
            "P@10": (draft.p_at_10, SCORE_MEANINGS["p_at_10"]),
            "VecMap with CSLS": (draft.baseline_p_at_1, "P@1 of the map alone, on the same words."),
            "Seed pairs": (draft.seed_pairs, "Your pairs that it learnt from, even if a space lacks one word."),
        }
        text.metrics(shown, chance={"P@1": draft.value("shuffled_p_at_1")})
    text.notes(filter(None, [draft.refit_note]))

    with open_tab(["Entries", "Ask a speaker", "Precision and evidence"], "view") as title:
        if title == "Entries":
            review.browse(stored, draft, answers)
        elif title == "Ask a speaker":
            review.questions(stored, draft, answers)
        else:
            left, right = st.columns(2, gap="large")
            reading = "Points count a word as wrong if the lexicon lists other translations, or the space has none."
            figures.plot(left, plots.draft_precision, draft, reading)
            if scored:
                figures.plot(right, plots.draft_evidence, draft, "The shorter a pale bar, the more that evidence adds.")
            header, *cutoffs = draft.cutoff_table()
            st.dataframe([dict(zip(header, row, strict=True)) for row in cutoffs], hide_index=True)
            kinds = (EVIDENCE[kind] for kind in draft.entries.kinds)
            st.markdown("\n".join(f"- **{kind.title}.** {kind.summary}" for kind in kinds))

    with st.container(horizontal=True):
        answered = replace(draft, entries=draft.entries.answered(answers))
        figures.download("CSV", answered.to_csv, "dictionary.csv")
        figures.download("Excel", answered.to_xlsx, "dictionary.xlsx")
    st.caption(f"From {text.code(draft.source)} into {text.code(draft.target)}.")
    text.notes(map(state.discreet, draft.notes))
