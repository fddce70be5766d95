import json
import pickle

from games.messages import (
    Figure,
    GameError,
    Language,
    english,
    listed,
    msg,
    nmsg,
    pack,
    reader,
    sentences,
    unpack,
)


class Shouting(Language):
    def wording(self, phrase):
        return f"{super().wording(phrase)}!"


def points(count):
    return nmsg("%(count)s point", "%(count)s points", count)


STORY = sentences(
    msg("%(name)s won %(prizes)s.", prizes=listed([points(1), points(1500), "a cup"])),
    "",
    msg("That is %(share)s%% of %(name)s’s.", share=Figure(12.345, 1)),
)


def test_names_are_filled_in_last_and_are_only_ever_text():
    assert str(STORY.filled(name="%(prizes)s 100%%")) == (
        "%(prizes)s 100%% won 1 point, 1,500 points and a cup. That is 12.3% of %(prizes)s 100%%’s."
    )


def test_a_message_survives_being_stored():
    assert unpack(json.loads(json.dumps(pack(STORY)))) == STORY


def test_a_message_follows_its_reader_but_an_error_stays_english():
    before = reader.set(Shouting())
    try:
        error = pickle.loads(pickle.dumps(GameError(points(2))))
        assert (f"{error.message}", str(error)) == ("2 points!", "2 points")
        assert english(points(2)) == "2 points"
    finally:
        reader.reset(before)


def test_equal_phrases_stay_equal_however_many_others_are_made_between():
    first = points(7)
    others = {points(count) for count in range(8, 10_000)}
    assert first == points(7)
    assert first not in others
    assert pickle.loads(pickle.dumps(first)) == first
