"""What the visitors of a release do, both when its fixture is made and when it is opened."""

import hashlib

import httpx

from tests.support.clients import Visitor

ADMIN, PASSWORD = "head", "correct horse battery"
SECRET_KEY = "only for the fixtures of releases"


def log_in(visitor):
    token = visitor.http.cookies["csrftoken"]
    fields = {"username": ADMIN, "password": PASSWORD, "csrfmiddlewaretoken": token}
    assert visitor.http.post("/admin/login/?next=/admin/", data=fields).is_redirect


def play(seated):
    """One safe move, with the right answer if a sum is asked. Gives the new state."""
    mover = seated[seated[0].state()["turn"]]
    move = mover.safe_move()
    state = mover.move(**move)
    if state.get("error") == "wrong_answer":  # with nothing to add, it asks for the die
        state = mover.move(**move, answer=sum(state["terms"] or mover.state()["last"]["dice"]))
    assert "error" not in state, state
    return state


def play_out(seated):
    while (state := play(seated))["phase"] == "playing":
        pass
    return state


def left_at(visitors):
    """What `back_at` needs."""
    cookies = [dict(visitor.http.cookies) for visitor in visitors]
    return {"cookies": cookies, "state": visitors[0].state()}


def back_at(server, room):
    """The room's visitors, who find it as they left it."""
    left = room["state"]
    visitors = [Visitor(server.url, cookies_for(cookies)) for cookies in room["cookies"]]
    for visitor in visitors:
        visitor.code = left["code"]
        assert visitor.http.get(f"/r/{visitor.code}/").status_code == 200
    state = visitors[0].state()
    assert state["version"] >= left["version"]
    assert holds(state, left | {"version": state["version"], "deadline": state["deadline"]})
    return visitors


def cookies_for(values):
    cookies = httpx.Cookies()
    for name, value in values.items():
        cookies.set(name, value, domain="127.0.0.1")  # so that a renewed one replaces it
    return cookies


def holds(now, then):
    """Whether the two are equal but for new keys, which a later release may add."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def text_of(visitor, path):
    return visitor.http.get(path).raise_for_status().content.decode("utf-8-sig")


def migrations_in(source):
    """A digest of each migration, whatever line endings the checkout has."""
    files = sorted((source / "lobby" / "migrations").glob("[0-9]*.py"))
    return {
        file.name: hashlib.sha256(file.read_text(encoding="utf-8").encode()).hexdigest()
        for file in files
    }
