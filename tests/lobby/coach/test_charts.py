from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from lobby.coach.charts import Axis, counting_to, line_chart


@given(st.lists(st.integers(-5000, 60_000), min_size=1, max_size=8), st.integers(0, 20_000))
def test_every_line_fits_the_plot_and_no_token_hides_another(scores, moves):
    lines = [[(0, score), (moves, score)] for score in scores]
    chart = line_chart("", "", (counting_to(moves), Axis.around(scores)), str, lines)
    places = [n for line in chart.lines for n in line.points.replace(",", " ").split()]
    assert all(0 <= float(place) <= 100 for place in places)
    assert 2 <= len(chart.y_ticks) <= 8
    tokens = sorted(line.token_y for line in chart.lines)
    assert all(lower - upper > 9.9 for upper, lower in pairwise(tokens))
