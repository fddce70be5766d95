import pytest

from games import GAMES
from tests.support.clients import started_room
from tests.support.pages import connected, sit_down

BUDGET = 100_000
OVER_THE_WIRE = """() => ["navigation", "resource"]
    .flatMap((type) => performance.getEntriesByType(type))
    .reduce((bytes, entry) => bytes + entry.transferSize, 0)"""


@pytest.mark.parametrize("place", ["home", *GAMES])
def test_a_first_page_load_is_under_100_kb(server, new_page, place):
    if place == "home":
        page = new_page()
        page.goto(server.browser_url)
    else:
        host, *_ = started_room(server.url, place, "ABCD", hints="on")
        page = connected(sit_down(new_page, server, host))
    weight = page.evaluate(OVER_THE_WIRE)
    print(f"{place}: {weight:,} bytes")
    assert 10_000 < weight < BUDGET
