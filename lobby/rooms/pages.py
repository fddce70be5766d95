"""A room's whole page, as one visitor sees it."""

import json
import time

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from games import GAMES
from games.state import MAX_PLAYERS, MIN_PLAYERS
from lobby.classroom import gate
from lobby.live.attendance import Attendance
from lobby.live.pushes import seating_of, state_message
from lobby.live.signals import REACTIONS
from lobby.models.rooms import BOT_LEVELS
from lobby.refusals import Refusal
from lobby.rooms import setup
from lobby.rooms.access import at_a_class, is_host
from lobby.rooms.hosting import WANDERED_OFF
from lobby.rooms.table import Table
from lobby.web.address import share_address
from lobby.web.qr import qr_svg
from lobby.web.visitors import visitor_of


def room_page(request: HttpRequest, table: Table, refusal: Refusal | None = None) -> HttpResponse:
    room, visitor = table.room, visitor_of(request)
    seats, message = table.seats_of(visitor), state_message(table)
    board = message.pop("html")
    attendance = Attendance.of(room)
    hosting = is_host(table, visitor)
    my_players = table.players_of(visitor)
    my_turn = table.mover is not None and table.mover.owner == visitor
    only_waits = not my_turn if table.phase == "playing" else bool(my_players) and not hosting
    address, path = share_address(request), reverse("room", args=[room.code])
    context = {
        "table": table,
        "room": room,
        "code": room.code,
        "path": path,
        "game": table.engine,
        "rules": table.rules,
        "board": board,
        "mine": " ".join(map(str, seats)),
        "my_players": my_players,
        "my_turn": my_turn,
        "follows_by_reloading": only_waits and not refusal,
        "visitor": visitor,
        "hosting": hosting,
        "at_a_class": at_a_class(table),
        "may_start": gate.may_play_again(room, visitor) if at_a_class(table) else hosting,
        "enough": len(table.lineup) >= MIN_PLAYERS,
        "full": len(table.lineup) >= MAX_PLAYERS,
        "away": [p for p in table.lineup if not p.bot_level and not attendance.is_here(p.owner)],
        "away_seats": " ".join(map(str, attendance.message(seating_of(table)["owners"])["away"])),
        "address": address,
        "link": address.url + path,
        "qr": lambda: qr_svg(address.url + path),
        "games": GAMES.values(),
        "options": setup.option_fields(table.next_rules),
        "clocks": setup.clock_choices(room.clock),
        "bot_levels": BOT_LEVELS.items(),
        "reactions": REACTIONS,
        "wandered_off": WANDERED_OFF.seconds,
        "first_message": json.dumps(message | {"time": round(time.time() * 1000)}),
        "refusal": refusal,
        "typed": request.POST,
    }
    template = "rooms/waiting.html" if table.phase == "waiting" else "rooms/playing.html"
    return render(request, template, context, status=refusal.status if refusal else 200)
