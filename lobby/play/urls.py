from django.urls import include, path

from lobby.notifications import subscribing
from lobby.play import devices, door, forms, members, standings, throws, views
from lobby.rooms import hosting, joining, keeping, knocking

_ACTIONS = {
    "rename": joining.rename,
    "remove": joining.remove,
    "host": hosting.hand_on_host,
    "stop": hosting.stop,
    "bots": hosting.add_bot,
    "rules": hosting.set_rules,
    "table": hosting.set_table,
    "stand-in": hosting.stand_in,
    "notify": subscribing.subscribe,
    "stop-notifying": subscribing.unsubscribe,
    "sit-out": keeping.sit_out,
    "token": keeping.choose_token,
    "forget-device": keeping.forget_other_device,
    "let-in": knocking.let_in,
    "turn-away": knocking.turn_away,
}

_IN_A_ROOM = [
    path("", views.room, name="room"),
    path("state.json", views.state),
    path("poll.json", views.poll),
    path("signal/", views.signal),
    path("move/", views.move),
    path("skip/", views.submit, {"action": throws.skip}),
    path("throw/", views.submit, {"action": throws.call_throw}),
    path("chosen.json", views.chosen),
    path("setup/", views.submit, {"action": forms.save}),
    path("start/", views.submit, {"action": forms.start}),
    path("join/", views.join),
    path("door/", door.door, name="door"),
    path("keep/", views.submit, {"action": keeping.keep}),
    path("members/", members.page, name="members"),
    path("standings/", standings.page, name="standings"),
    path("standings.json", standings.as_json),
    path("seat-link/", devices.seat_link, name="seat-link"),
    *(path(f"{name}/", views.change, {"action": action}) for name, action in _ACTIONS.items()),
]

urlpatterns = [
    path("service-worker.js", subscribing.service_worker),
    path("r/<str:code>/", include(_IN_A_ROOM)),
    path("seat/<str:token>/", devices.take_seat, name="seat"),
]
