"""What any deployment must be able to do."""

import re

from tests.support.clients import play_to_the_end, started_room


def play_a_game(url, **socket_options):
    """Play to the end while a socket listens, and return the host."""
    host, guest = visitors = started_room(url, "dicezee")
    with guest.socket(**socket_options) as socket:
        last = play_to_the_end(visitors)
        assert socket.state(lambda state: state["phase"] == "over")["scores"] == last["scores"]
    return host


def assert_styled(visitor, path):
    """The page comes, and so does every static file that it names."""
    links = set(re.findall(r'"(/static/[^"#]+)', visitor.http.get(path).raise_for_status().text))
    assert any(link.endswith(".css") for link in links)
    for link in links:
        visitor.http.get(link).raise_for_status()
