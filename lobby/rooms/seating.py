"""Who sits at a table. All of these run inside `changing`, and check no one's rights."""

from collections.abc import Iterable
from itertools import chain, count

from django.db.models import Q

from games import Move
from games.engine import LEAVE
from games.messages import msg, nmsg, sentences
from lobby.models import Player, Pupil
from lobby.models.kept import Knock
from lobby.models.rooms import TOKEN_CHOICES, on_device
from lobby.refusals import Refusal
from lobby.rooms import bots, game_store
from lobby.rooms.policy import policy_of
from lobby.rooms.table import Table
from lobby.text import NAME_LENGTH, clean_text, name_key
from lobby.web.fields import not_one_of

MOST_MEMBERS = 30


def seat(
    table: Table, name: str, *, owner: str = "", bot_level: str = "", pupil: Pupil | None = None
) -> Player:
    """Give someone the next place, in the running game too if it takes latecomers.

    `name` is already clean. A new member for whom the next game has no seat sits it out.
    """
    staying, key = table.staying, name_key(name)
    as_member = table.room.kept and not bot_level
    if as_member:
        require_room_for_member(table)
    else:
        require_free_seat(table)
    sitting_out = len(table.lineup) >= table.next_engine.max_players
    require_free_name(table, name)
    player = _returning(table, key, owner, pupil)
    if player and player.seat is not None and table.admits_latecomers:
        player = _successor(player)
    player = player or Player(room=table.room, bot_level=bot_level, pupil=pupil)
    if player not in table.players:
        table.players.append(player)
    player.name, player.name_key, player.owner, player.removed = name, key, owner, False
    player.token = free_token(table, player.token) if as_member else None
    player.place = (staying[-1].place or 0) + 1 if staying else 0
    player.second_owner, player.sitting_out = "", sitting_out
    player.save()
    table.note_use()
    if owner and table.host is None and policy_of(table.room).run_by_players:
        table.room.host = player
    if table.admits_latecomers and not sitting_out:
        game_store.admit(table, player)
    return player


def require_free_seat(table: Table) -> None:
    most = table.next_engine.max_players
    if len(table.lineup) < most:
        return
    limit = nmsg(
        "A game has %(count)s player at most.", "A game has %(count)s players at most.", most
    )
    if table.room.kept:
        raise Refusal("full", sentences(limit, msg("Someone must sit out first.")))
    raise Refusal("full", sentences(msg("This room is full."), limit))


def require_room_for_member(table: Table) -> None:
    if len(table.members) >= MOST_MEMBERS:
        raise Refusal(
            "full",
            nmsg(
                "This room is full: it has %(count)s member.",
                "This room is full: it has %(count)s members.",
                MOST_MEMBERS,
            ),
        )


def free_token(table: Table, preferred: int | None = None) -> int:
    taken = {member.token for member in table.members}
    if preferred is not None and preferred not in taken:
        return preferred
    return next(token for token in range(TOKEN_CHOICES) if token not in taken)


def seat_bot(table: Table, level: str) -> Player:
    """Its name is stored, so like a nickname it stays in the language being spoken now."""
    if level not in bots.LEVELS:
        raise not_one_of("level", bots.LEVELS)
    _, called = bots.LEVELS[level]
    name = clean_text(str(called))[: NAME_LENGTH - len(" 999")].rstrip()
    names = chain([name], (f"{name} {number}" for number in count(2)))
    return seat(table, free_name(table, names), bot_level=level)


def numbered_player(number: int) -> str:
    """What to call someone whose name is not known, or not to be shown."""
    return str(msg("Player %(number)s", number=number))


def free_name(table: Table, names: Iterable[str]) -> str:
    """The first of these that nobody here is called."""
    return next(name for name in names if _is_free(table, name))


def rename(table: Table, player: Player, name: str) -> None:
    require_free_name(table, name, player)
    player.name, player.name_key = name, name_key(name)
    player.save(update_fields=["name", "name_key"])


def require_free_name(table: Table, name: str, but_for: Player | None = None) -> None:
    if _is_free(table, name, but_for):
        return
    if but_for is None and policy_of(table.room).run_by_players and not table.room.kept:
        advice = msg(
            "If that is you, ask the host to give your seat back. If not, try another name."
        )
    else:
        advice = msg("Try another name.")
    taken = msg("Someone here is already called %(name)s.", name=name)
    raise Refusal("name_taken", sentences(taken, advice))


def unseat(table: Table, player: Player, *, removed: bool = False) -> None:
    """Take a player out of the running game, if they are in it, and out of the next.

    A member of a kept room stays one.
    """
    if table.room.kept and not player.bot_level:
        _leave_game(table, player)
        player.sitting_out, player.stand_in = True, False
        player.save(update_fields=["sitting_out", "stand_in"])
    else:
        take_out(table, player, removed=removed)


def take_out(table: Table, player: Player, *, removed: bool = False) -> None:
    """Take a player out of the running game and out of the room."""
    _leave_game(table, player)
    if table.room.kept:
        Knock.objects.filter(player=player).delete()
    if player == table.host:
        pass_host(table)
    if player.seat is None and not removed and not player.seats.exists():
        table.players.remove(player)
        player.delete()
        return
    player.place, player.stand_in, player.link, player.removed = None, False, "", removed
    player.save(update_fields=["place", "stand_in", "link", "removed"])
    if player.seat is None:
        table.players.remove(player)


def was_removed(table: Table, visitor: str) -> bool:
    """Whether the host took this visitor out, and they have no other place."""
    if table.players_of(visitor):
        return False
    return table.room.players.filter(on_device(visitor), removed=True).exists()


def heirs(table: Table) -> list[Player]:
    """Who follows the host: the people round the table, and first those who are in the game."""
    staying, host = table.staying, table.host
    start = staying.index(host) + 1 if host in staying else 0
    others = (player for player in staying[start:] + staying[:start] if player != host)
    return sorted((player for player in others if player.owner), key=lambda one: one.seat is None)


def pass_host(table: Table) -> None:
    """Make the first heir the host. With none, the next to join will be."""
    table.room.host = next(iter(heirs(table)), None)


def hand_over(table: Table, player: Player, owner: str) -> None:
    """Let another visitor play this seat, or with "" nobody."""
    player.owner, player.second_owner, player.link = owner, "", ""
    player.save(update_fields=["owner", "second_owner", "link"])
    if not owner and player == table.host:
        pass_host(table)
    elif owner and table.host is None and policy_of(table.room).run_by_players:
        table.room.host = player


def add_device(table: Table, player: Player, visitor: str) -> None:
    """Let a member play from this device too. Of three, the one that was added first goes."""
    other = next((device for device in player.devices if device != visitor), "")
    hand_over(table, player, visitor)
    player.second_owner = other
    player.save(update_fields=["second_owner"])


def end_stand_in(player: Player) -> None:
    if player.stand_in:
        player.stand_in = False
        player.save(update_fields=["stand_in"])


def _leave_game(table: Table, player: Player) -> None:
    if player.seat is not None and table.is_playing(player):
        game_store.play(table, Move(player.seat, LEAVE))


def _returning(table: Table, key: str, owner: str, pupil: Pupil | None) -> Player | None:
    """The same person, if they have sat here before. They keep their wins, and stay one row."""
    if not (owner or pupil) or table.room.version == 0:  # a room that is only now being made
        return None
    same = Q(pupil=pupil) if pupil else Q(owner=owner, name_key=key)
    if table.room.kept:
        same = Q(name_key=key, bot_level="")
    former = table.room.players.filter(same, place=None).order_by("pk").last()
    return next((player for player in table.players if player == former), former)


def _successor(leaver: Player) -> Player:
    """A row holds one seat, and the seat that they left stays in the game. Their wins move on."""
    successor = Player(room_id=leaver.room_id, pupil_id=leaver.pupil_id, wins=leaver.wins)
    leaver.wins, leaver.removed = 0, False
    leaver.save(update_fields=["wins", "removed"])
    return successor


def _is_free(table: Table, name: str, but_for: Player | None = None) -> bool:
    key = name_key(name)
    return all(player.name_key != key for player in table.staying if player != but_for)
