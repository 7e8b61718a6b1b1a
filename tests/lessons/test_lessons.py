import subprocess
import sys

import pytest

from isocore import Motion
from isocore.lessons import LESSONS, sandbox
from isocore.lessons.distortions import DISTORTIONS
from isocore.plots.word_maps import MapFigure

STEPS = [step for lesson in LESSONS.values() for step in lesson.steps]


def test_it_all_fits_one_class():
    assert sum(step.minutes for step in STEPS) + sandbox.MINUTES <= 45


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.title)
def test_each_control_changes_its_figure_and_has_both_numbers(step):
    shown = [step.show(choice) for choice in step.choices]
    figures = [own.figure for own in shown]
    drawn = {MapFigure.of(figure).data if isinstance(figure, Motion) else figure.to_json() for figure in figures}
    assert len(drawn) == len(shown)
    assert all(value is not None for own in shown for value, _ in (*own.ours.values(), *own.paper.values()))


def test_no_lesson_loads_a_compiler():
    program = """
import sys, isocore
from isocore.lessons import LESSONS, sandbox
for lesson in LESSONS.values():
    for step in lesson.steps:
        step.show(step.choices[0])
sandbox.experiment(isocore.Workspace().space("demo/novels-a"))
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_sandbox_shows_what_each_measure_misses(workspace):
    space = workspace.space("demo/novels-a")
    clean = sandbox.experiment(space).scores
    assert [clean[key] for key in ("P@1", "rsim", "evs", "gh")] == pytest.approx([1, 1, 0, 0], abs=1e-4)

    alarms = sandbox.alarms_by_distortion(space)
    assert max(own["RSIM, sorted"] for own in alarms.values()) < 0.1
    assert alarms["Wrong entries"]["RSIM"] > 0.7 > 0.01 > max(alarms["Wrong entries"][key] for key in ("EVS", "GH"))
    assert alarms["Missing words"]["EVS"] > 0.2 > 0.01 > alarms["Missing words"]["RSIM"]
    assert alarms["Noise"]["P@1"] > alarms["Noise"]["P@1 by CSLS"] > 0
    worst = sandbox.experiment(space, tuple((name, 1.0) for name in DISTORTIONS))
    assert worst.scores["P@1"] < 0.02
