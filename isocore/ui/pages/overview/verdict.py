"""A diagnosis on a page."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from isocore import plots
from isocore.api.explore import project
from isocore.api.report import html_report
from isocore.api.texts.links import linked_lexicon
from isocore.core.display.finding import Finding
from isocore.diagnosis.result import CheckResult, Diagnosis
from isocore.diagnosis.verdict import MEANINGS
from isocore.evaluation.bli.result import AlignResult
from isocore.measures.measure import LEAST_WORDS
from isocore.plots.diagnosis import illustrate
from isocore.studies.vulic.published import table_2_rows
from isocore.ui.shell import figures, sharing, state, text, work
from isocore.ui.shell.pair import Pair
from isocore.ui.widgets import drafts, maps, texts

_BANNERS = {
    "aligns": (st.success, "check_circle"),
    "weak": (st.warning, "adjust"),
    "fails": (st.error, "cancel"),
    "degenerate": (st.error, "compress"),
    "undecided": (st.info, "help"),
}
_ROUTINE = ("shuffled-baseline", "self-learning-tried", "copy-baseline", "shared-structure")


def banner(diagnosis: Diagnosis) -> None:
    verdict = diagnosis.verdict or "undecided"
    draw, icon = _BANNERS[verdict]
    every = "\n\n".join(f"**{name.capitalize()}.** {meaning}" for name, meaning in MEANINGS.items())
    draw(diagnosis.meaning, title=verdict.capitalize(), icon=f":material/{icon}:")
    st.subheader("Why", anchor=False, help=every)


def reasons(diagnosis: Diagnosis) -> None:
    """Show the deciding reason and two more, anything unusual first. The rest is folded, the lexicon's counts last."""
    bookkeeping = {finding for audited in diagnosis.audits for finding in audited.findings}
    deciding, *others = diagnosis.reasons
    others.sort(key=lambda reason: (reason in bookkeeping, reason.code in _ROUTINE))
    bullets([deciding, *others[:2]])
    if others[2:]:
        with st.expander(f"More evidence ({len(others[2:])})"):
            bullets(others[2:])


def bullets(findings: Iterable[Finding]) -> None:
    st.markdown("\n".join(f"- {text.literal(finding.text)}" for finding in findings))


def picture(diagnosis: Diagnosis, *names: str) -> None:
    """Draw those of the named figures that there is data for, side by side."""
    drawn = illustrate(diagnosis, names)
    for column, (name, (figure, reading)) in zip(st.columns(len(drawn) or 1), drawn.items(), strict=False):
        with column:
            figures.show(figure, name, reading)


def before_and_after(place: DeltaGenerator, aligned: AlignResult | None, joined_to: str) -> None:
    if aligned and aligned.queries >= LEAST_WORDS:
        with place, text.messages():
            figures.show(
                figures.kept(_projected, aligned),
                "before-and-after",
                f"Held-out words joined to {joined_to}. The shorter the lines become, the more alike the two shapes "
                "are. Click a word to find it on the map of all the words.",
                on_click=partial(figures.open_word, page="explore"),
            )


def _projected(aligned: AlignResult) -> go.Figure:
    return plots.before_and_after(project(aligned))


def offer_to_drop_affixes(pair: Pair, diagnosis: Diagnosis) -> None:
    if not any(reason.code in ("shared-affix", "raw-tokens") for reason in diagnosis.reasons):
        return
    if st.button("Drop the affixes", type="primary", help="Adds a copy of the space without them, and chooses it."):
        workspace, chosen = state.workspace(), {}
        for role, space in (("source", pair.source), ("target", pair.target)):
            if (plain := space.without_affixes()) is not space:
                name = workspace.folder("spaces").free_name(f"{space.name.rpartition('/')[2][:90]} without affixes")
                sharing.check_room(workspace, plain.vectors.nbytes)
                chosen[role] = workspace.add_space(plain, name)
        state.rerun_with(**chosen)


def offer_word_links(pair: Pair) -> None:
    """Let a parallel text supply the lexicon that the pair lacks."""
    with st.expander("No lexicon? Take one from a parallel text", key="links", on_change="rerun"), text.messages():
        name = texts.choose("Parallel text", "links-text", parallel=True)
        if not st.button("Use its surest word links", type="primary", disabled=not name):
            return
        arguments: dict[str, Any] = {"source": pair.source, "target": pair.target, "workspace": state.workspace()}
        if linked := work.compute(linked_lexicon, "Linking the words", documents=name, **arguments):
            free = state.workspace().folder("lexicons").free_name(linked.name.replace("/", " ")[:110])
            state.rerun_with(lexicon=state.workspace().add_lexicon(linked, free))


def remedies(pair: Pair, diagnosis: Diagnosis) -> CheckResult | None:
    """Try what would help, as a job, and set the pair beside a control if its corpus's size is given."""
    one_language = diagnosis.evidence and diagnosis.evidence.one_language
    result = pair.check(remedies=True, **({} if one_language else _ask_control()))
    if result:
        diagnosis = result.pairs[0]
        tried = "Nothing that was tried made a clear difference." if diagnosis.help.remedies else "Nothing was tried."
        bullets(diagnosis.advice or [Finding("nothing", tried)])
        _offer_remedies(pair, diagnosis)
        picture(diagnosis, "remedies", "seed-curve")
        if diagnosis.help.more_text:
            picture(diagnosis, "control")
            st.dataframe(table_2_rows(), hide_index=True)
            st.caption(
                "Table 2 of Vulić et al.: MRR per pair from English. With equally little text, wide gaps narrow."
            )
    return result


def _offer_remedies(pair: Pair, diagnosis: Diagnosis) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        for remedy in diagnosis.help.helpful:
            if st.button(f"Apply: {remedy.title}", help="Opens the Translate page with this map."):
                settings = dict(remedy.settings)
                normalize = settings.pop("normalize", pair.normalize)
                maps.open_map(remedy.method, settings, remedy.retrieval, normalize=normalize)
        if any(advice.code.startswith("draft") for advice in diagnosis.advice):
            drafts.offer(pair)
        label, onward = "Have the target's text? See what more of it would buy", {"if-from": "A text and a word list"}
        onward["if-source"] = pair.source_name
        if pair.lexicon.name in state.workspace().lexicon_names() and pair.dictionary:
            onward["if-list"] = pair.lexicon.name
        st.page_link("pages/what_if.py", label=label, query_params=onward, icon=":material/experiment:")


def _ask_control() -> dict[str, Any]:
    workspace = state.workspace()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        meaning = (
            "Such as 400k or 26M. It sets the pair beside Spanish with as little text: is it the language or the data?"
        )
        look: dict[str, Any] = {"width": 260, "help": meaning, "placeholder": "Optional", **state.IN_URL}
        tokens = st.text_input("Tokens in the target's corpus", key="tokens", **look)
        with st.popover("A control of your own", disabled=not tokens.strip()):
            meaning = "A sample of that many tokens is trained on."
            corpus = texts.choose("Corpus of the control language", "control-corpus", help=meaning)
            name = st.selectbox("Lexicon from the source into it", workspace.lexicon_names(), None)
    options: dict[str, Any] = {"tokens": tokens.strip() or None}
    if options["tokens"] and corpus and name:
        options |= {"control_corpus": corpus, "control_lexicon": workspace.lexicon(name), "workspace": workspace}
    return options


def audit(diagnosis: Diagnosis) -> None:
    for audited in diagnosis.audits:
        st.dataframe(
            [{"Lexicon": title, "Count": count} for title, count in audited.counts().items()],
            width=500,
            hide_index=True,
        )


def offer_report(result: CheckResult) -> None:
    if tuple(map(state.discreet, result.command)) != result.command:
        result = replace(result, command=())
    figures.download("Report", lambda: html_report(result), "report.html", kind="primary")
