"""Draft a dictionary for a small language, see which entries to believe, and correct it."""

from dataclasses import replace

import streamlit as st

from isocore.drafting.export.articles import LIKELY
from isocore.drafting.stored import StoredDictionary
from isocore.io.tables import to_csv
from isocore.ui.pages.dictionary import drafting, quality, review, start, table
from isocore.ui.pages.dictionary.selection import Selection
from isocore.ui.shell import figures, state, text
from isocore.ui.shell.pair import current, show_only
from isocore.ui.shell.sections import open_tab
from isocore.ui.widgets import entries

workspace = state.workspace()
st.title("Dictionary", anchor=False)
with st.expander("Start a new dictionary", key="start", on_change="rerun", **state.IN_URL), text.messages():
    start.form(current())  # also while it is closed, or its uploads would be gone when a draft fails
if not st.session_state["start"]:
    show_only()

with st.container(horizontal=True, vertical_alignment="bottom"):
    first = drafting.last_used(workspace)
    item = entries.choose("Dictionary", "dictionary", workspace.dictionary_items(), first, "dictionary")
    stored = StoredDictionary(workspace, item)
    review.note_what_is_stored()
    answers, fitted = stored.answers(), stored.answers(fitted=True)
    waiting = len({answer[0] for answer in set(answers.given) ^ set(fitted.given)})
    meaning = "Let the proposals learn from the words that you have answered since the last fit. You can go on."
    st.button(f"Fit again ({waiting:,})", type="primary", on_click=stored.refit, disabled=not waiting, help=meaning)
    meaning = "Fit the weights of the evidence, and the scores, with every answer too. It takes longer."
    whole = bool(fitted) and st.toggle("Whole fit", key="whole", help=meaning, **state.IN_URL)

draft = None
with st.container(), text.messages():  # of one piece, so that a job's progress does not draw the review anew
    draft, up_to_date = drafting.draft(stored, whole)
    if draft:
        (st.success if draft.usable else st.error)(text.literal(draft.headline), icon=":material/dictionary:")
        if stored.earlier and up_to_date:
            quality.before_and_after(stored.earlier, draft)
    elif drafting.failed_start(item.name):
        st.button("Change how it was started", on_click=state.request, kwargs={"start": True})

if draft:
    answered = replace(draft, entries=drafting.answered(draft.entries, answers, stored.own_cells))
    with open_tab(["Review", "Entries", "Ask a speaker", "Precision and evidence", "Add to it"], "view") as title:
        if title == "Review":
            card, selection = st.container(), Selection.ask()
            with card:
                review.show(stored, answered.entries, selection)
        elif title == "Entries":
            table.show(stored, answered.entries, Selection.ask())
        elif title == "Ask a speaker":
            table.questions(stored, draft, answered.entries)
        elif title == "Add to it":
            start.additions(stored, draft)
        else:
            quality.show(draft)

with st.container(horizontal=True):
    if draft:
        figures.download("CSV", answered.to_csv, "dictionary.csv")
        figures.download("Excel", answered.to_xlsx, "dictionary.xlsx")
        figures.download("LIFT", answered.to_lift, "dictionary.lift")
        figures.download("To print", lambda: answered.to_html(title=item.name), "dictionary.html")
    figures.download("Your answers", lambda: to_csv(["source", "target", "status"], answers.given), "answers.csv")
if draft:
    st.caption(
        f"From {text.code(draft.source)} into {text.code(draft.target)}. CSV and Excel have every proposal, and can be "
        f"corrected and added again as a word list. LIFT and the print have your entries, "
        f"and the proposals of {LIKELY:.0%} or more."
    )
    text.notes(map(state.discreet, filter(None, (draft.refit_note, *draft.notes))))
entries.offer_restore("dictionary")
