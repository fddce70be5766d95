import pytest

from games import GAMES
from tests.support.browser import SMALL_PHONE, assert_accessible


@pytest.mark.parametrize("path", ["", *(f"{name}/" for name in GAMES)])
def test_a_rules_page_is_accessible_and_fits_a_small_phone(server, new_page, path):
    page = new_page(SMALL_PHONE)
    assert page.goto(f"{server.browser_url}/rules/{path}").ok
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE[0]
    assert_accessible(page)
