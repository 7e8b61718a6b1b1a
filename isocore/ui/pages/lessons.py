"""A lesson, one step at a time, and the sandbox."""

from typing import Any

import streamlit as st

from isocore import plots
from isocore.atlas.motion import Motion
from isocore.core.space import Space
from isocore.lessons import sandbox
from isocore.lessons.distortions import DISTORTIONS
from isocore.lessons.step import Controls, Lesson
from isocore.plots.sandbox import alarm_grid, upright_alarm_grid
from isocore.ui.shell import browser, figures, state, text
from isocore.ui.shell.pair import DEFAULTS
from isocore.ui.shell.sections import section
from isocore.ui.widgets import word_map

_LENT, _SET = "pair lent by a lesson", "controls set by a lesson"


def give_pair_back() -> None:
    """Undo "More on…": reset the controls that it set, and put the visitor's pair back unless they chose another."""
    for key in st.session_state.pop(_SET, ()):
        st.session_state.pop(key, None)
    lent, earlier = st.session_state.pop(_LENT, ({}, {}))
    if lent and all(st.session_state[role] == lent[role] for role in ("source", "target")):
        state.rerun_with(**earlier)


def walk(lesson: Lesson, following: str) -> None:
    """Show the current step of a lesson. The last one leads to the tab ``following``."""
    key, last = f"{lesson.key}-step", len(lesson.steps)
    titles = {number: f"{number}. {step.title}" for number, step in enumerate(lesson.steps, 1)}
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        look: dict[str, Any] = {"label_visibility": "collapsed", "width": 260, **state.IN_URL}
        number = st.selectbox("Step", titles, format_func=titles.__getitem__, key=key, **look)
        step = lesson.steps[number - 1]
        st.container(key="claim").markdown(f"**{step.claim}**")
        onward = {key: number + 1} if number < last else {"lesson": following}
        st.button("Next", type="primary", icon=":material/arrow_forward:", on_click=_go_on, kwargs=onward)

    # The control is drawn first, as the figure depends on it.
    picture, side = st.container(key="step").columns([7, 3], gap="medium")
    with side:
        choice = state.segments(st, step.control, step.choices, f"{lesson.key}-{number}", wrap=True)
        st.caption(f"**Try it.** {step.task}")
    shown = step.show(choice)
    with picture:
        if isinstance(shown.figure, Motion):
            word_map.show(word_map.kept(shown.figure), "motion-lesson", height="max(390px, 100vh - 21rem)")
            st.caption(shown.reading)
        else:
            figures.show(shown.figure, f"{key}-{number}", shown.reading, on_click=None)
    with side:
        for whose, values in (("Ours", shown.ours), ("The paper's", shown.paper)):
            with st.container(border=True, gap="xxsmall"):
                st.markdown(f"**{whose}**", help=lesson.caveat)
                text.metrics(values)
        if st.button(f"More on the {step.page.replace('_', ' ').capitalize()} page", type="tertiary"):
            _open(step.page, shown.further)
    st.caption(
        f"Step {number} of {last}. {lesson.paper} About {sum(step.minutes for step in lesson.steps)} minutes in all."
    )


def _open(page: str, controls: Controls) -> None:
    """Open a page with a step's controls. The sidebar's go by the session, as the address cannot set them."""
    if "source" in controls:
        lent = {key: controls.get(key, usual) for key, usual in DEFAULTS.items()}
        st.session_state[_LENT] = lent, {key: st.session_state[key] for key in DEFAULTS}
        state.request(**lent)
    st.session_state[_SET] = in_address = {key: controls[key] for key in controls if key not in DEFAULTS}
    st.switch_page(f"pages/{page}.py", query_params=in_address)


def _go_on(**values: object) -> None:
    state.request(**values)
    browser.scroll_to_top(focus=".st-key-claim")


@section
def play(space: Space) -> None:
    st.caption(
        f"The frequent words of {text.code(space.name)}, in up to {sandbox.MOST_DIMENSIONS} directions, against a "
        "rotated copy, so each word's translation is itself. "
        f"Spoil the copy, and see which measure notices. About {sandbox.MINUTES} minutes."
    )
    strengths = {}
    columns = st.columns(len(DISTORTIONS), gap="medium", vertical_alignment="bottom")
    for column, (name, distortion) in zip(columns, DISTORTIONS.items(), strict=True):
        key = name.lower().replace(" ", "-")
        percent = column.slider(name, 0, 100, 0, 5, format="%d%%", key=key, help=distortion.meaning, **state.IN_URL)
        strengths[name] = percent / 100
    outcome = sandbox.experiment(space, tuple((name, strength) for name, strength in strengths.items() if strength))
    text.metrics({score.title: (outcome.scores[key], score.meaning) for key, score in sandbox.SHOWN.items()})

    with st.spinner("Trying each distortion…"):
        alarms = {"Your sliders": sandbox.alarms(space, outcome.scores), **sandbox.alarms_by_distortion(space)}
    reading = (
        "How far each measure has moved from a perfect copy (0%) towards random vectors (100%). After your "
        f"sliders is each distortion alone at {sandbox.TYPICAL_STRENGTH:.0%}. A pale cell is a blind spot; "
        "a dark cell beside a pale P@1 is an alarm about a pair that still translates."
    )
    figures.show((upright_alarm_grid if browser.is_narrow() else alarm_grid)(alarms), "sandbox-alarms", reading)
    reading = "Held-out words joined to their copies. With no distortion, the rotation lays each on its own."
    figures.show(plots.before_and_after(outcome.projection), "sandbox-picture", reading, on_click=None)
