"""Making a class, and reading the teacher's choices for it from a form."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.utils.crypto import constant_time_compare

from games import GAMES, Game
from games.messages import Text, msg, nmsg, pmsg
from games.state import MAX_PLAYERS, MIN_PLAYERS
from lobby.classroom.access import posts_of
from lobby.classroom.lessons import tables
from lobby.classroom.staff import owners
from lobby.codes import new_code
from lobby.models import Classroom
from lobby.models.classes import TITLE_LENGTH, Naming
from lobby.refusals import Refusal
from lobby.rooms import setup
from lobby.text import clean_text
from lobby.web.fields import Fields, not_one_of, number, switch, text

UNTITLED = msg("Our class")
LONGEST_ROUND = 120
PLANNED, SHUFFLED, STANDING = ORDERS = ("planned", "shuffled", "standing")
# What a new class takes from one that it is made like.
COPIED = (
    *("game_name", "rules", "table_size", "minutes", "naming", "skills", "language"),
    *("clock", "maths", "auto_throw", "hints", "reactions"),
)


def passphrase() -> str:
    """Staff sign-in takes its place."""
    return "" if settings.OIDC_ISSUER else settings.CLASS_PASSPHRASE


def unsaved_class(like: Classroom | None) -> Classroom:
    return Classroom(**{name: getattr(like, name) for name in COPIED} if like else {})


def make_class(visitor: str, fields: Fields, like: Classroom | None = None) -> Classroom:
    owners.require_staff(visitor)
    if passphrase() and not constant_time_compare(text(fields, "passphrase"), passphrase()):
        raise Refusal("forbidden", msg("To host a class here, type the staff passphrase."))
    classroom = unsaved_class(like)
    classroom.code = new_code()
    _read_all(classroom, fields)
    with transaction.atomic():
        if made := _made_already(visitor, classroom, fields):
            return made
        classroom.save()
        owners.add_teacher(classroom, visitor, fields)
    return classroom


def stamp(moment: datetime) -> str:
    """A time as text that sorts. A form's field `drawn` says when its page was made."""
    return moment.isoformat(timespec="microseconds")


def _made_already(visitor: str, wanted: Classroom, fields: Fields) -> Classroom | None:
    """The class that this same form has made, if its button is tapped twice."""
    if not (drawn := text(fields, "drawn")):
        return None
    if connection.vendor == "postgresql":
        # Both taps may be here at once, with no row yet to lock. SQLite has one writer anyway.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [visitor])
    for post in posts_of(visitor, "classroom", classroom__title=wanted.title):
        made = post.classroom
        alike = all(getattr(made, name) == getattr(wanted, name) for name in COPIED)
        if alike and stamp(made.created_at) >= drawn:
            return made
    return None


def change_settings(classroom: Classroom, fields: Fields) -> None:
    _read_all(classroom, fields)
    tables.apply_settings(classroom)


def set_auto_throw(classroom: Classroom, fields: Fields) -> None:
    classroom.auto_throw = switch(fields, "auto_throw")
    tables.apply_settings(classroom)


def read_next_round(classroom: Classroom, fields: Fields) -> None:
    """Take the game, rules, tables and timer from a form. What it leaves out stays."""
    if text(fields, "game"):
        classroom.game_name = setup.read_game(fields).name
    for game in GAMES.values():
        chosen = game is classroom.engine
        if given := _options_given(game, fields, chosen=chosen):
            # Another game's fields are out of sight, so a bad one must not block the form.
            stored = classroom.rules_for(game).spelled_out()
            given |= {name: str(stored[name]) for name in bad_options(game, fields) if not chosen}
            rules = setup.read_rules(game, given).spelled_out()
            classroom.rules = {**classroom.rules, game.name: rules}
    size = _number_within(fields, "table_size", msg("Pupils at a table"), MIN_PLAYERS, MAX_PLAYERS)
    classroom.table_size = size or classroom.table_size
    minutes = read_minutes(fields)
    classroom.minutes = classroom.minutes if minutes is None else minutes
    classroom.order = read_choice(fields, "order", ORDERS, classroom.order or PLANNED)
    classroom.bots = switch(fields, "bots", default=classroom.bots)
    classroom.auto_throw = switch(fields, "auto_throw", default=classroom.auto_throw)


def bad_options(game: Game[Any], fields: Fields) -> list[str]:
    """Those of this game's options whose fields hold something that the game refuses."""
    bad = []
    for name, value in _options_given(game, fields, chosen=False).items():
        try:
            setup.read_rules(game, {name: value})
        except Refusal:
            bad.append(name)
    return bad


def read_minutes(fields: Fields) -> int | None:
    return _number_within(
        fields, "minutes", pmsg("class round", "Minutes in a round"), 0, LONGEST_ROUND
    )


def read_choice(fields: Fields, name: str, choices: Sequence[str], default: str) -> str:
    chosen = text(fields, name) or default
    if chosen not in choices:
        raise not_one_of(name, choices)
    return chosen


def option_field(game: Game[Any], option: str) -> str:
    """An option's name in a form that holds every game's, since two games may share a name."""
    return f"{game.name}-{option}"


def _read_all(classroom: Classroom, fields: Fields) -> None:
    title = clean_text(text(fields, "title")) or str(UNTITLED)
    if len(title) > TITLE_LENGTH:
        raise Refusal(
            "invalid",
            nmsg(
                "That title is too long. Use %(count)s letter at most.",
                "That title is too long. Use %(count)s letters at most.",
                TITLE_LENGTH,
            ),
        )
    classroom.title = title
    read_next_round(classroom, fields)
    classroom.naming = read_choice(fields, "naming", Naming.values, classroom.naming)
    if "language" in fields:
        # Empty follows each device.
        wanted = text(fields, "language")
        classroom.language = wanted and read_choice(fields, "language", settings.LANGUAGE_CODES, "")
    classroom.clock = setup.read_clock(fields)
    classroom.maths = switch(fields, "maths")
    classroom.hints = switch(fields, "hints")
    classroom.reactions = switch(fields, "reactions")


def _options_given(game: Game[Any], fields: Fields, *, chosen: bool) -> dict[str, str]:
    given = {name: text(fields, option_field(game, name)) for name in game.options}
    if chosen:
        given |= {name: text(fields, name) for name in (*given, "preset") if text(fields, name)}
    return {name: value for name, value in given.items() if value}


def _number_within(fields: Fields, name: str, label: Text, low: int, high: int) -> int | None:
    value = number(fields, name, label)
    if value is not None and not low <= value <= high:
        raise Refusal(
            "invalid",
            msg("“%(field)s” must be from %(low)s to %(high)s.", field=label, low=low, high=high),
        )
    return value
