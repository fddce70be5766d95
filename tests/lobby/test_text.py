import pytest
from hypothesis import given
from hypothesis import strategies as st

from lobby.refusals import Refusal
from lobby.text import NAME_KEY_LENGTH, clean_name, clean_text, name_key


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ann \t Lee\n", "Ann Lee"),
        ("A\x00n\x1bn\u202e", "Ann"),
        ("Zoe\u0308", "Zoë"),
        ("Bo\ud800", "Bo"),
        ("محمد", "محمد"),
        ("李", "李"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("x" * 24, "x" * 24),
    ],
)
def test_a_name_in_any_script_is_kept_without_its_control_characters(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize("typed", ["", "   ", "\x00", "\u200b\u200d", "\u3164", "\u0301", "\ufe0f"])
def test_a_name_that_would_show_nothing_is_refused(typed):
    with pytest.raises(Refusal, match="Type a name"):
        clean_name(typed)


def test_a_name_past_24_characters_is_refused():
    with pytest.raises(Refusal, match="24"):
        clean_name("x" * 25)


@pytest.mark.parametrize(
    ("one", "other"),
    [("ÉLISE", "élise"), ("Ann Lee", "annlee"), ("Straße", "STRASSE"), ("Ａnn", "A\u200dnn")],
)
def test_names_that_differ_only_in_case_or_spacing_share_a_key(one, other):
    assert name_key(one) == name_key(other)


def test_an_accent_makes_another_name():
    assert name_key("Zoe") != name_key("Zoë")


def test_the_key_fits_its_column_however_far_a_name_unfolds():
    assert len(name_key("\ufdfa" * 24)) == NAME_KEY_LENGTH


@given(st.text(st.characters()))
def test_cleaned_text_can_be_stored_and_needs_no_more_cleaning(typed):
    cleaned = clean_text(typed)
    assert b"\x00" not in cleaned.encode()
    assert clean_text(cleaned) == cleaned
