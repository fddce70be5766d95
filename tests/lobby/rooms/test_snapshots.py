import json

import pytest

from lobby.models import Move
from lobby.play.pushes import state_message
from lobby.rooms import changes
from lobby.rooms.changes import changing, keep_snapshot, read_table
from lobby.rooms.move_queue import QueuedMove, make_moves
from lobby.rooms.table import Table
from tests.support.rooms import started

pytestmark = pytest.mark.django_db


def kept(person):
    table = read_table(person.code)
    keep_snapshot(table)
    return table


def roll(person, seq):
    return make_moves([QueuedMove(person.code, person.visitor, {"seq": seq, "action": "roll"})])[0]


def test_a_move_on_a_kept_snapshot_reads_one_row_and_writes_three(django_assert_num_queries):
    ann, _ = started("dicezee")
    snapshot = kept(ann)
    before = snapshot.pack()
    with django_assert_num_queries(6) as queries:
        assert roll(ann, 0) is None
    verbs = [query["sql"].split()[0] for query in queries if "SAVEPOINT" not in query["sql"]]
    assert verbs == ["SELECT", "INSERT", "UPDATE", "UPDATE"]
    assert snapshot.pack() == before


def test_a_move_leaves_the_list_of_players_to_the_next_snapshot_unless_it_changes_one(
    monkeypatch, django_capture_on_commit_callbacks
):
    ann, _ = started("dicezee")
    snapshot, published = kept(ann), []
    monkeypatch.setattr(changes, "_publish", published.append)
    with django_capture_on_commit_callbacks(execute=True):
        leave = QueuedMove(ann.code, ann.visitor, {"seq": 1, "action": "leave"})
        assert (roll(ann, 0), make_moves([leave])) == (None, [None])
    rolled, left = published
    assert rolled.players is snapshot.players
    assert [len(table.staying) for table in (snapshot, left)] == [2, 1]


def test_a_snapshot_that_another_process_has_passed_is_not_used():
    ann, _ = started("dicezee")
    snapshot = kept(ann)
    ann.move("roll")  # nothing commits in this test, so the snapshot does not hear of it
    assert roll(ann, 0).error == "stale"
    assert roll(ann, 1) is None
    assert (snapshot.room.seq, read_table(ann.code).room.seq, Move.objects.count()) == (0, 2, 2)


def test_the_version_rises_only_if_the_room_or_its_players_changed():
    ann, _ = started()
    version = ann.state()["version"]
    with changing(ann.code) as table:
        table.note_use()
    assert table.room.version == version
    with changing(ann.code) as table:
        table.players[0].wins = 1
        table.players[0].save()
    assert ann.state()["version"] == version + 1


def test_another_process_gets_the_same_push_and_never_the_seed():
    ann, _ = started("yardkle", clock=60)
    earlier = read_table(ann.code)
    ann.move("roll")
    table = read_table(ann.code)
    sent = json.dumps(table.pack())
    assert table.game.seed not in sent
    assert state_message(Table.unpack(json.loads(sent), earlier)) == state_message(table)
