import io

import numpy as np
import pandas as pd
import pytest

import isocore
from isocore import plots
from isocore.api.for_pages.dictionaries import recorded_draft
from isocore.measures.evs import Spectra
from isocore.measures.gh import Diagrams
from isocore.measures.loops import Loops


def data(figure):
    return pd.read_csv(io.BytesIO(plots.figure_data(figure)), keep_default_na=False)


@pytest.fixture(scope="module")
def result():
    only, settings = "evs,gh,rsim,overlap,loops", {"h1_words": 100}
    return isocore.measure("demo/en", "demo/es", lexicon="demo/en-es", only=only, max_words=600, settings=settings)


@pytest.mark.parametrize("smallest", [False, True])
def test_a_spectrum_is_drawn_in_part_and_downloaded_whole(result, smallest):
    figure, values = plots.laplacian_spectra(result, smallest=smallest), result.detail(Spectra).source.eigenvalues
    assert len(figure.data[0].x) < len(values)
    np.testing.assert_allclose(data(figure).query("series == 'demo/en'")["y"], values[:: -1 if smallest else 1])
    left, right = result.detail(Spectra).compared(smallest=smallest)
    running = data(plots.evs_build_up(result, smallest=smallest))["y"]
    np.testing.assert_allclose(running, np.cumsum((left - right) ** 2), rtol=1e-5)


@pytest.mark.parametrize("plot", [plots.merge_diagram, plots.merge_barcodes])
def test_every_merge_is_downloaded(result, plot):
    deaths = data(plot(result)).query("series == 'demo/es'")["death"]
    np.testing.assert_allclose(deaths, result.detail(Diagrams).target.deaths)


def test_a_list_of_the_first_few_is_downloaded_whole(result):
    loops, draft = result.detail(Loops), recorded_draft()
    assert len(data(plots.loop_barcodes(result))) == len(loops.source) + len(loops.target)
    assert len(data(plots.least_shared_words(result)).query("series == 'Word'")) == result.scores["rsim_pairs"]
    assert len(data(plots.hubs(isocore.inspect("demo/en", max_words=300))).query("series == 'Hubs'")) == 300
    assert len(data(plots.draft_precision(draft)).query("series == 'Expected'")) == len(draft.entries.surest)


def test_the_scatter_says_of_how_many_pairs_it_is_a_sample(result):
    words, table = result.scores["rsim_pairs"], data(plots.rsim_scatter(result))
    assert set(table["series"]) == {f"{len(table):,} of the {words * (words - 1) // 2:,} pairs of words"}
