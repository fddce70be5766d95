import pytest
from django.test import Client

from games.probability.events import EVENTS
from lobby.classroom.practice.recording import FirstTry, record
from lobby.classroom.practice.skills import Fact
from lobby.models import Attempt, Experiment, HomeCard, Player, Pupil
from tests.support.history import class_at_play, logged_in, make_admin, play_on, stored_game

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["polydi", "together"])
def maya(request):
    """Her page's address, her teacher and her classmate, after a game and some sums."""
    classroom, teacher, (_, leo), game = class_at_play(("Maya", "Leopold"), game=request.param)
    play_on(game.room.code)
    pupil = Pupil.objects.get(name="Maya")
    Attempt.objects.create(pupil=pupil, game=game, move_number=1, terms=[8, 5], answer=4321)
    record([FirstTry(pupil.pk, 1, "add_crossing_ten", Fact(9, "+", 7), right=True, seconds=3.2)])
    experiment = Experiment.objects.create(
        classroom=classroom, event_key=next(iter(EVENTS)), allowance=10
    )
    pupil.predictions.create(experiment=experiment, in_hundred=17)
    pupil.batches.create(experiment=experiment, seed=b"seed", tries=10, hits=2)
    HomeCard.objects.create(pupil=pupil, link="f" * 64)
    return f"/c/{classroom.code}/pupils/{pupil.pk}/stored/", teacher, leo


def test_the_page_and_the_file_hold_the_childs_sums_and_games_and_nobody_elses_name(maya):
    path, teacher, _ = maya
    page, file = teacher.client.get(path), teacher.client.get(f"{path}?file")
    for text in (page.text, file.text):
        assert all(word in text for word in ("Maya", "8 + 5", "4321", "9 + 7", "3.2", "finished"))
        assert not any(secret in text for secret in ("Leopold", "f" * 64, teacher.visitor))
    data = file.json()
    assert data["Predictions in experiments"][0]["Times in 100"] == 17
    (game,) = data["Moves"]
    assert game["Moves"]
    assert all(move.get("seat", game["Seat"]) == game["Seat"] for move in game["Moves"])
    assert file["Content-Disposition"].startswith("attachment")


def test_only_the_teacher_and_an_admin_may_ask(maya):
    path, _, classmate = maya
    assert classmate.client.get(path).status_code == 403
    seat = Player.objects.get(name="Maya")
    for path in (f"/admin/pupils/{seat.pupil_id}/stored/", f"/admin/players/{seat.pk}/stored/"):
        assert Client().get(path).status_code == 302
    head = logged_in(make_admin())
    assert "4321" in head.get(path).text
    assert 'id="language"' not in head.get(path).text, "the admin's pages are English only"
    assert head.get(f"/admin/pupils/{'9' * 30}/stored/").status_code == 404


def test_a_friends_record_leads_to_no_page_with_other_names():
    game = stored_game(names=("<b>Ann", "Bartholomew"))
    path = f"/admin/players/{game.seats.get(player__name='<b>Ann').player_id}/stored/"
    head = logged_in(make_admin())
    assert "&lt;b&gt;Ann" in head.get(path).text
    file = head.get(f"{path}?file").text
    assert not any(word in file for word in ("Bartholomew", game.public_id, game.room.code))


def test_whoever_stores_something_new_about_a_person_must_add_it_to_the_record():
    def pointing_at(model):
        relations = model._meta.get_fields(include_hidden=True)
        return {each.related_model.__name__ for each in relations if not each.concrete}

    assert pointing_at(Pupil) == {
        *("Attempt", "Batch", "FactTally", "HomeCard", "LessonTally", "Player", "Practice"),
        *("Prediction", "Room", "StepTally"),
    }
    assert pointing_at(Player) == {
        *("Knock", "OpenSums", "PushSubscription", "Room", "RoomRecord", "Seat", "Standing")
    }
