"""The ranked options, each with the button that applies it."""

from pathlib import Path

import streamlit as st

from isocore.api.inputs import locate_documents
from isocore.api.texts.applying import KeptNames, keep
from isocore.core.display.numbers import duration, show
from isocore.drafting.answers import NO_LEXICON
from isocore.ui.shell import state, text, work
from isocore.ui.widgets import drafts, maps
from isocore.what_if.options import Option
from isocore.what_if.result import WhatIfResult

_NOT_ADVISED = {False: ":gray-badge[No clear gain]", True: ":red-badge[Hurts]"}
_APPLYING = "option being applied"


def ranked(result: WhatIfResult, *, recorded: bool) -> None:
    if result.options or result.draft:
        st.subheader("What you could do today", anchor=False)
    for option in result.options:
        _row(result, option)
    if result.options:
        st.caption(
            "Settings were chosen on the seeds, and each score is on the fixed test. In brackets is the gain's 95% "
            "interval. Applying an option keeps its spaces in your library. A map then opens with its plain P@1, which "
            "counts the test words that its spaces have. A draft learns from your whole list, so its scores differ."
        )
    if result.draft:
        title = "**For a dictionary, draft one from the parallel text.** A test of word links cannot score it."
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown(
                f"{title}  \n{text.literal(result.draft)}",
                width="stretch",
            )
            if st.button("Open the draft", icon=":material/dictionary:"):
                drafts.open_draft(
                    result.name, (result.source, None), NO_LEXICON, _parallel(result), tokenizer=result.texts.tokenizer
                )
    for offer in () if recorded else result.offers:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(f"{offer.text} It adds about {duration(offer.seconds)}.", width="content")
            st.button(
                "Measure it too",
                key=f"also-{offer.code}",
                on_click=state.request,
                kwargs={"if-also": [*result.settings["also"], offer.code]},
                type="tertiary",
            )


def _row(result: WhatIfResult, option: Option) -> None:
    gain, applying = option.gain, st.session_state.get(_APPLYING)
    with st.container(border=True):
        left, right = st.columns([2, 1], vertical_alignment="center")
        badge = ":green-badge[Helps]" if option.advised else _NOT_ADVISED[gain.high < 0]
        numbers = (
            f"P@1 **{show(option.score.precision.value)}**, a change of {gain.value:+.3f} ({gain.low:+.3f} to "
            f"{gain.high:+.3f}). Chance {show(option.chance)}. Plain P@1 {show(option.score.p_at_1)}."
        )
        left.markdown(f"{badge} **{text.literal(option.text)}**  \n{numbers}")
        with right.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
            if option.command and state.discreet(option.command) == option.command:
                with st.popover("Command", type="tertiary"):
                    st.code(option.command, "bash", wrap_lines=True)
            kind = "primary" if option is result.best else "secondary"
            if st.button("Apply and open", key=f"apply-{option.code}", type=kind, disabled=applying is not None):  # type: ignore[arg-type]
                _apply(result, option)
        if applying and applying[0] == option.code:
            work.recent_jobs(keep)


def _apply(result: WhatIfResult, option: Option) -> None:
    """Start training an option's spaces, or open it if it was applied before in this visit."""
    applied = st.session_state.setdefault("applied options", {})
    what = (str(result.provenance), result.texts, option.setup)
    if (names := applied.get(what)) and {names.seeds, names.test} <= set(state.workspace().lexicon_names()):
        _open(result, option, names)
    names = applied[what] = KeptNames.free(f"{result.name}-{option.code}", state.workspace())
    arguments = {"texts": result.texts, "setup": option.setup, "lexicons": (result.seeds, result.test)}
    job = work.start(keep, f"Training {names.name}", name=names.name, seed=result.settings["seed"], **arguments)
    st.session_state[_APPLYING] = option.code, job, result, names
    st.rerun()


def open_when_applied(result: WhatIfResult | None) -> None:
    """Open the option whose spaces are stored by now, unless the visitor has turned to another what-if."""
    if not (applying := st.session_state.get(_APPLYING)):
        return
    code, job, asked, names = applying
    if asked is result and job.is_active():
        return
    del st.session_state[_APPLYING]
    if result and asked is result and job.is_done():
        job.forget()
        _open(result, next(option for option in result.options if option.code == code), names)
    work.recent_jobs(keep)


def _open(result: WhatIfResult, option: Option, names: KeptNames) -> None:
    recipe, (source, target) = option.setup.map, names.spaces(option.setup, result.source)
    if option.setup.draft:
        settings = {"normalize": recipe.normalize, "tokenizer": result.texts.tokenizer}
        drafts.open_draft(names.name, (source, target), result.word_list, _parallel(result), **settings)
    sidebar = {"source": source, "target": target, "lexicon": names.seeds, "normalize": recipe.normalize}
    maps.open_map(recipe.method, dict(recipe.settings), recipe.retrieval, test=names.test, **sidebar)


def _parallel(result: WhatIfResult) -> tuple[Path, Path] | None:
    if not result.texts.documents:
        return None
    workspace = state.workspace()
    first, second = locate_documents(
        result.texts.documents, "utf-8", workspace, (workspace.space(result.source), None)
    )[0]
    return first, second
