import csv
import html
import io

import numpy as np
import pytest

import isocore
from isocore import plots
from isocore.measures import MEASURES
from isocore.measures.projection import Projection
from tests.support import awkward_space, rotated_pair

OF_MEASURES = [
    plots.laplacian_spectra,
    plots.evs_build_up,
    plots.singular_values,
    plots.merge_diagram,
    plots.merge_barcodes,
    plots.loop_diagram,
    plots.loop_barcodes,
    plots.least_shared_words,
    plots.rsim_scatter,
]


def every_figure(source, target, lexicon):
    measured = isocore.measure(source, target, lexicon=lexicon, only=list(MEASURES), settings={"h1_words": 30})
    aligned, inspected = isocore.align(source, target, lexicon=lexicon, method="rcsls"), isocore.inspect(source)
    return [
        *(plot(measured) for plot in OF_MEASURES),
        *(plot(inspected) for plot in (plots.hubs, plots.mean_direction, plots.variance_explained)),
        *(plot(aligned) for plot in (plots.scores_by_frequency, plots.optimiser_trace)),
        plots.before_and_after(isocore.project(aligned)),
        plots.neighbourhood_graphs(isocore.neighbourhoods(aligned, source.words[0])),
    ]


def strings(value):
    if isinstance(value, dict):
        return [
            text for key, inner in value.items() if key not in ("customdata", "template") for text in strings(inner)
        ]
    if isinstance(value, list | tuple):
        return [text for inner in value for text in strings(inner)]
    return [value] if isinstance(value, str) else []


def test_no_users_text_reaches_plotly_as_markup():
    space = awkward_space()
    shown = [
        text
        for figure in every_figure(space, space, isocore.Lexicon.identical(space, space))
        for text in strings(figure.to_dict())
    ]
    assert not [text for text in shown if any(mark in text for mark in ("</s>", "<w", "<i>", "<b>b", "$", "%{x}"))]
    assert {"</s>", "$x$", "&amp;", space.name} <= {
        html.unescape(text).removeprefix("<b>").removesuffix("</b>") for text in shown
    }


@pytest.mark.parametrize("collapsed", [False, True])
def test_the_smallest_spaces_can_be_drawn(collapsed):
    source, target, lexicon = rotated_pair(5, 3)
    target = isocore.Space.from_array(np.ones((5, 1)), target.words) if collapsed else target
    for figure in every_figure(source, target, lexicon):
        assert figure.to_json()
        assert plots.figure_data(figure).startswith(b"\xef\xbb\xbfseries,panel,x,y,detail,")


@pytest.mark.parametrize("smallest", [False, True])
def test_the_figures_end_at_the_scores(smallest):
    result = isocore.measure(*rotated_pair(noise=0.5)[:2])
    assert plots.evs_build_up(result, smallest=smallest).data[0].y[-1] == pytest.approx(
        result.evs_smallest if smallest else result.evs
    )
    bottleneck = plots.merge_diagram(result).data[1]
    assert abs(bottleneck.y[0] - bottleneck.y[1]) == pytest.approx(result.gh)


def test_shared_neighbours_stand_at_the_same_place():
    source, target, lexicon = rotated_pair(noise=0.3)
    graphs = isocore.neighbourhoods(isocore.align(source, target, lexicon=lexicon), "t7", side="target")
    assert graphs.source.centre == "s7"
    left, right = (
        {(word[1:], x, y) for word, x, y in zip(trace.text, trace.x, trace.y, strict=True)}
        for trace in plots.neighbourhood_graphs(graphs).data
        if trace.name == "In both"
    )
    assert left == right
    assert {word for word, _, _ in left} == {word[1:] for word in graphs.source.words} & {
        word[1:] for word in graphs.target.words
    }


def test_a_figures_data_has_its_words_as_text():
    space = awkward_space()
    figure = plots.neighbourhood_graphs(
        isocore.neighbourhoods(isocore.align(space, space, lexicon=isocore.Lexicon.identical(space, space)), "`")
    )
    details = {
        row["detail"].split(": cosine")[0]
        for row in csv.DictReader(io.StringIO(plots.figure_data(figure).decode("utf-8-sig")))
    }
    assert {"</s>", "'=1+1", "&amp;"} <= details


def test_a_coarse_word_is_not_chosen_as_a_label():
    points = np.array([[0.0, 0], [1, 1], [0.4, 0.4], [0.6, 0.6]] * 2)
    words = ("the", "a", "shit", "ship")
    figure = plots.before_and_after(Projection("PCA", ("left", "right"), words, words, points, points))
    labels = {word for trace in figure.data if "text" in trace.mode for word in trace.text}
    assert labels & {"shit", "ship"} == {"ship"}
