"""What release 2 added: each thing as its visitors leave it, and as they must find it again."""

import re

from tests.releases.visitors import back_at, cookies_for, holds, left_at, play, play_out, text_of
from tests.support.clients import Visitor, started_room

ANN = {"name": "Ann Ash", "email": "ann@school.example", "email_verified": True}
JSON = {"Accept": "application/json"}
SPREADSHEETS = ("progress.csv", "experiments/throws.csv", "experiments/pupils.csv")


def leave(server):
    return {name: make(server) for name, (make, _) in FEATURES.items()}


def find_again(server, held):
    for name, left in held.items():
        FEATURES[name][1](server, left)


def ok(answer):
    assert "error" not in answer, answer
    return answer


def kept_room(server):
    """After one game, a member has two devices, another sits out, and a stranger waits."""
    ann, bo, cy = members = started_room(server.url, "polydi", ("Ann", "Bo", "Cy"), target=30)
    ok(ann.do("keep", title="Sunday dice"))
    play_out(members)
    ok(cy.do("sit-out", out="on"))
    phone, stranger = Visitor(server.url), Visitor(server.url)
    ok(ann.do("let-in", knock=phone.join(ann.code, "Bo")["knock"]))
    stranger.join(ann.code, "Di")
    return {
        "room": left_at([ann, bo, cy, phone]),
        "stranger": dict(stranger.http.cookies),
        "members": ann.http.get(f"/r/{ann.code}/members/", headers=JSON).json(),
        "standings": ann.http.get(f"/r/{ann.code}/standings.json").json(),
    }


def in_the_kept_room(server, left):
    ann, bo, _, phone = back_at(server, left["room"])
    path = f"/r/{ann.code}/"
    assert phone.state()["you"] == bo.state()["you"] == 1
    assert holds(ann.http.get(f"{path}members/", headers=JSON).json(), left["members"])
    assert holds(ann.http.get(f"{path}standings.json").json(), left["standings"])
    assert "Sunday dice" in text_of(ann, f"{path}standings/")

    stranger = Visitor(server.url, cookies_for(left["stranger"]))
    stranger.code = ann.code
    assert stranger.state()["error"] == "forbidden"
    ok(bo.do("let-in", knock=left["members"]["waiting"][0]["knock"]))
    people = {"Ann": ann, "Bo": phone, "Di": stranger}
    play_out([people[name] for name in phone.do("start")["players"]])
    standings = ann.http.get(f"{path}standings.json").json()["standings"]
    assert {row["name"]: row["games"] for row in standings} == {"Ann": 2, "Bo": 2, "Cy": 1, "Di": 1}


def over_days(server):
    players = started_room(server.url, "dicezee", over_days="on", clock=259200)
    play(players)
    return left_at(players)


def days_later(server, left):
    players = back_at(server, left)
    assert players[0].state()["deadline"]
    assert play(players)["over_days"]


def together(server):
    """One game is over, with a latecomer. In another, one of two players has chosen."""
    finished = started_room(server.url, "together", rounds=2)
    finished.append(latecomer := Visitor(server.url))
    assert latecomer.join(finished[0].code, "Cy")["you"] == 2
    while (state := finished[0].state())["phase"] == "playing":
        finished[0].do("throw", seq=state["seq"])
    # Over days the throw waits for everyone, however long the test takes to come back.
    running = started_room(server.url, "together", over_days="on")
    while "error" in running[1].move("stay"):  # with an empty hand there is nothing to choose
        running[0].do("throw", seq=running[0].state()["seq"])
    assert running[0].state()["chosen"] == 1
    return {
        "finished": left_at(finished),
        "record": finished[0].record(),
        "running": left_at(running),
    }


def together_again(server, left):
    host, *_ = back_at(server, left["finished"])
    assert holds(host.record(), left["record"])
    assert "Cy" in text_of(host, f"/g/{host.state()['game_id']}/")
    host, _ = back_at(server, left["running"])
    ok(host.move("bank"))
    host.do("throw", seq=left["running"]["state"]["seq"])  # unless it has come by itself
    thrown = host.record()["moves"][left["running"]["state"]["move_count"]]
    assert thrown["locked"] == [0], "the guest's stored choice to stay counts"


def practice(server):
    """In a Spanish class two pupils share a tablet, with sums, an experiment and a home card."""
    teacher, tablet, at_home = (Visitor(server.url) for _ in range(3))
    settings = {"title": "Ash Class", "game": "polydi", "maths": "on", "language": "es"}
    path = f"/c/{teacher.post('/classes/', **settings)['code']}/"
    ok(teacher.post(f"{path}roster/", names="Noor Haddad\nOlek Bondar"))
    ok(teacher.post(f"{path}skills/", skill=["times", "add_20"]))
    ok(tablet.post(f"{path}join/", name="Noor"))
    ok(tablet.post(f"{path}join/", name="Olek", another="on"))
    for _ in range(3):
        do_a_sum(tablet, path, name="Olek")
    ok(teacher.post(f"{path}experiments/start/", event="sum-7"))
    ok(tablet.post(f"{path}experiments/predict/", prediction=20, name="Noor"))
    ok(teacher.post(f"{path}experiments/step/", step="throwing"))
    ok(tablet.post(f"{path}experiments/throw/", tries=10, name="Noor"))

    ok(teacher.post(f"{path}home/make/"))
    used, unused = re.findall(
        r'data-link="[^"]*?(/card/[^"]+)"', text_of(teacher, f"{path}home/cards/")
    )
    home = open_card(at_home, used)
    do_a_sum(at_home, home)
    at_home.code = at_home.post(f"{home}play/", game="dicezee")["code"]
    return {
        "path": path,
        "teacher": dict(teacher.http.cookies),
        "tablet": dict(tablet.http.cookies),
        "state": tablet.http.get(f"{path}state.json").json(),
        "open_sum": tablet.post(f"{path}practice/", name="Olek")["sum"],
        "files": {name: text_of(teacher, path + name).splitlines() for name in SPREADSHEETS},
        "home": home,
        "home_game": {"code": at_home.code, "cookies": dict(at_home.http.cookies)},
        "unused_card": unused,
    }


def practice_again(server, left):
    path = left["path"]
    teacher, tablet = (Visitor(server.url, cookies_for(left[who])) for who in ("teacher", "tablet"))
    assert holds(tablet.http.get(f"{path}state.json").json(), left["state"])
    assert 'lang="es"' in text_of(tablet, path)
    for name, lines in left["files"].items():
        now = text_of(teacher, path + name).splitlines()
        assert len(lines) > 1
        assert all(new.startswith(old) for new, old in zip(now, lines, strict=True)), name
    for page in ("progress/", "report/", "report.xlsx", "home/", "experiments/"):
        teacher.http.get(path + page).raise_for_status()
    assert holds(tablet.post(f"{path}practice/", name="Olek")["sum"], left["open_sum"])
    do_a_sum(tablet, path, name="Olek")
    assert tablet.post(f"{path}experiments/throw/", tries=1, name="Noor")["tries"] == 11

    at_home = Visitor(server.url, cookies_for(left["home_game"]["cookies"]))
    do_a_sum(at_home, left["home"])
    assert at_home.post(f"{left['home']}play/", game="dicezee")["code"] == left["home_game"]["code"]
    classmate = Visitor(server.url)
    do_a_sum(classmate, open_card(classmate, left["unused_card"]))


def do_a_sum(pupil, path, **fields):
    asked = pupil.post(f"{path}practice/", **fields)["sum"]
    a, b = asked["a"], asked["b"]
    answer = {"+": a + b, "-": a - b, "*": a * b}[asked["op"]]
    assert pupil.post(f"{path}practice/", id=asked["id"], answer=answer, **fields)["correct"]


def open_card(child, link):
    token = {"csrfmiddlewaretoken": child.http.cookies["csrftoken"]}
    return child.http.post(link, data=token).headers["Location"]


def staff(server):
    """A member of staff is signed in and owns a class. From here on the site needs sign-in."""
    from tests.support.provider import Provider  # only once Django is set up

    with Provider() as provider:
        settings = provider.environment(server.url)
        server.env.update(settings)
        server.restart()
        ann = Visitor(server.url)
        question = ann.http.get("/staff/sign-in/").headers["Location"]
        assert ann.http.get(provider.answer(question, "ann", ANN)).is_redirect
    state = ann.post("/classes/", title="Yew Class", game="yardkle")
    return {"settings": settings, "cookies": dict(ann.http.cookies), "state": state}


def still_signed_in(server, left):
    """The provider is asked only at sign-in, so none runs here."""
    server.env.update(left["settings"])
    server.restart()
    ann = Visitor(server.url, cookies_for(left["cookies"]))
    assert holds(ann.http.get(f"/c/{left['state']['code']}/state.json").json(), left["state"])
    assert ANN["name"] in text_of(ann, "/classes/")


# Staff come last, as nobody else can make or take over a class after that.
FEATURES = {
    "kept room": (kept_room, in_the_kept_room),
    "over days": (over_days, days_later),
    "together": (together, together_again),
    "practice": (practice, practice_again),
    "staff": (staff, still_signed_in),
}
