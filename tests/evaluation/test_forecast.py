from dataclasses import replace

import numpy as np
import pytest

from isocore.evaluation.bli.fixed_words import FixedScore
from isocore.evaluation.forecast import Forecast

USUAL = Forecast(words=1500, precision=0.08, mrr=0.13)


def width(estimate):
    return (estimate.high - estimate.low) / estimate.value


def curve(*right):
    return [
        FixedScore(np.r_[np.ones(count, int), np.full(count, 3), np.zeros(1000 - 2 * count, int)], 0, None)
        for count in right
    ]


def test_it_starts_at_todays_score_and_rises_inside_a_widening_interval():
    estimates = [USUAL.at(times) for times in (1, 1.2, 2, 4, 8, 100)]
    assert tuple(vars(estimates[0]).values()) == pytest.approx([0.08] * 3)
    for rising in ([one.value for one in estimates], [one.high - one.low for one in estimates]):
        assert rising == sorted(set(rising))
    assert all(one.low < one.value < one.high for one in estimates[1:])


def test_no_score_passes_one():
    assert 0.95 <= Forecast(500, 0.95, 0.97, 1, 1).at(100, 4).high <= 1


def test_a_short_list_and_the_floor_widen_it():
    assert width(replace(USUAL, words=100).at(4)) > 2 * width(USUAL.at(4))
    floor = Forecast(200, 0, 0.002).at(8)
    assert floor.low == 0 and floor.value < 0.005 < floor.high


def test_a_curve_that_has_flattened_promises_less():
    flat, steep = (Forecast.of(curve(*right)).at(8).value for right in ((78, 79, 80), (30, 50, 80)))
    assert steep > 1.3 * flat


def test_the_text_that_a_score_needs_is_the_forecast_read_backwards():
    need = USUAL.need(0.15)
    reached = USUAL.at(need.likely).value, USUAL.at(need.at_least).high, USUAL.at(need.at_most).low
    assert reached == pytest.approx([0.15] * 3, abs=0.001)
    assert USUAL.need(0.6).at_least is None


def test_a_text_without_order_is_promised_nothing():
    assert replace(USUAL, grows=False).at(10, 4).value == USUAL.precision
