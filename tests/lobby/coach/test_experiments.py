import pytest

from games.probability.events import EVENTS
from games.probability.tally import MOST_TRIES, Tally
from lobby.coach.experiments import Run, findings, share_in_words
from lobby.languages.speaking import speaking
from lobby.text import isolated

pytestmark = pytest.mark.django_db


def predicted(client, event="sum-7"):
    return client.post(f"/lab/experiments/?event={event}", {"prediction": 30}).url


def thrown(client, address, tries):
    return client.post(address, {"tries": tries}).url.partition("#")[0]


def test_the_answer_comes_after_the_prediction_and_throws_add_up_but_not_on_reloading(client):
    address = predicted(client)
    for page in ("/lab/experiments/?event=sum-7", address):
        assert "16.7%" not in client.get(page).text
    address = thrown(client, thrown(client, address, 10_000), 1)
    first, again = client.get(address), client.get(address)
    assert first.context["tally"] == again.context["tally"]
    assert first.context["tally"].tries == 10_001
    assert len(address) < 1000
    for words in ("16.7%", "6\xa0×\xa06\xa0=\xa036", "About 17 in 100", "You predicted 30 in 100"):
        assert words in first.text


def test_the_same_page_never_gives_the_same_dice(client):
    address = predicted(client)
    tallies = {client.get(thrown(client, address, 1000)).context["tally"] for _ in range(2)}
    assert len(tallies) == 2


def test_every_event_can_be_picked_and_thrown(client):
    picker = client.get("/lab/experiments/").text
    for key, event in EVENTS.items():
        assert f'value="{key}"' in picker
        page = client.get(thrown(client, predicted(client, key), 1))
        assert str(event.counting.steps[-1]) in page.text
        assert page.context["latest"].shown[0].happened == page.context["tally"].hits


def test_bad_input_is_told_why_and_the_tally_stays(client):
    address = thrown(client, predicted(client), 10)
    for tries in ("", 0, 10_001, "lots"):
        page = client.post(address, {"tries": tries})
        assert (page.status_code, page.context["tally"].tries) == (400, 10)
        assert ("whole number" if tries == "lots" else "from 1 to 10,000") in page.text
    for guess in ("", -1, 101, "half"):
        page = client.post("/lab/experiments/?event=plus", {"prediction": guess})
        assert page.status_code == 400
        assert ("whole number" if guess == "half" else "from 0 to 100") in page.text
    assert "from the list" in client.get("/lab/experiments/?event=sum-13").text
    for broken in (address[:-3], "/lab/experiments/?run=", "/lab/experiments/?run=%00é:é"):
        assert "is not complete" in client.get(broken).text


def test_an_experiment_fills_up_exactly_and_then_says_so(client):
    nearly = Run("plus", 8, Tally().plus([False] * (MOST_TRIES - 3)))
    full = thrown(client, nearly.address, 10)
    assert client.get(full).context["tally"].tries == MOST_TRIES
    assert client.post(full, {"tries": 1}).status_code == 409


def test_the_chart_ends_at_the_frequency_and_draws_the_chance_on_the_same_scale():
    tally = Tally().plus([False, False, False, True] * 25)
    chart = findings(EVENTS["face-1"], tally, revealed=True, prediction=10)["chart"]
    assert (chart.y_ticks[-1].at, str(chart.y_ticks[-1].label)) == (0, "40%")
    assert (chart.end, chart.exact, chart.prediction) == ((100, 37.5), 58.33, 75)
    assert [str(share_in_words(share)) for share in (0, 1 / 1296, 0.5)] == ["0%", "0.08%", "50%"]


def test_the_remembered_working_has_each_readers_numbers_and_runs_left_to_right():
    step = EVENTS["yardkle-6"].counting.steps[-1]
    with speaking("de"):
        assert "1.440\xa0−\xa0360\xa0=\xa01.080" in str(step)
    with speaking("ar"):
        assert isolated("1,440\xa0−\xa0360\xa0=\xa01,080") in str(step)
