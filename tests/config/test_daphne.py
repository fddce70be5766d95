"""Each of these fails on a plain Daphne, or if Daphne changes under our subclasses."""

import socket
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from websockets.frames import CloseCode, Frame, Opcode
from websockets.sync.client import connect

from config.server.sockets import MESSAGE_BYTES
from tests.config.firehose import CHUNK, CHUNKS, COUNTED
from tests.config.playing import WITH_PROJECT_PATH
from tests.support.server import Server
from tests.support.services import wait_until

pytestmark = pytest.mark.slow

HANDSHAKE = (
    "GET {} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
FLOOD_FRAME = b"\x81\x85\0\0\0\0flood"


def firehose(*args):
    program = (sys.executable, str(Path(__file__).with_name("firehose.py")))
    return Server(env=WITH_PROJECT_PATH, args=args, program=program)


@pytest.fixture(scope="module")
def daphne():
    with firehose() as server:
        yield server
        server.assert_clean_log()


def open_socket(server, path="/"):
    return connect(f"ws://127.0.0.1:{server.port}{path}", proxy=None)


@contextmanager
def bare_socket(server, path):
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as line:
        line.sendall(HANDSHAKE.format(path).encode())
        assert line.recv(1000).startswith(b"HTTP/1.1 101")
        yield line


def test_the_message_cap_holds_for_what_comes_in_and_not_for_what_goes_out(daphne):
    with open_socket(daphne) as line:
        line.send("x" * MESSAGE_BYTES)
        assert line.recv(10) == CHUNK
    fragments = [
        Frame(Opcode.TEXT, b"x" * MESSAGE_BYTES, fin=False),
        Frame(Opcode.CONT, b"x"),
    ]
    # In one write: a client that is still sending when the server hangs up never hears why.
    with bare_socket(daphne, "/") as line:
        line.sendall(b"".join(fragment.serialize(mask=True) for fragment in fragments))
        answer = line.recv(1000)
    assert answer[0] & 0x0F == Opcode.CLOSE
    assert int.from_bytes(answer[2:4]) == CloseCode.MESSAGE_TOO_BIG


def test_a_push_to_a_closing_socket_is_not_an_error(daphne):
    with open_socket(daphne, "/closing") as line:
        line.send("close")
        wait_until(lambda: "/closing closed" in daphne.log)
    daphne.assert_clean_log()


def test_a_client_that_never_reads_is_dropped_before_any_ping_is_due(daphne):
    with bare_socket(daphne, "/deaf") as line:
        line.sendall(FLOOD_FRAME)
        wait_until(lambda: "/deaf closed" in daphne.log, seconds=12)


def test_pushes_that_fill_the_line_arrive_whole_and_in_order(daphne):
    with open_socket(daphne) as line:
        line.send("count")
        assert [line.recv(10) for _ in COUNTED] == COUNTED


def test_a_dead_phone_is_noticed_and_an_idle_one_is_kept_though_the_clock_is_set_back():
    with firehose("--impatient") as server, open_socket(server) as idle:
        with bare_socket(server, "/dead"):
            wait_until(lambda: "/dead closed" in server.log)
        idle.send("still here")
        assert idle.recv(10) == CHUNK


def test_a_download_waits_for_its_reader(daphne):
    with socket.create_connection(("127.0.0.1", daphne.port), timeout=10) as line:
        line.sendall(b"GET / HTTP/1.0\r\n\r\n")
        assert line.recv(12) == b"HTTP/1.0 200"
        time.sleep(0.3)
        assert "download sent" not in daphne.log
        assert sum(map(len, iter(lambda: line.recv(1 << 20), b""))) > len(CHUNK) * CHUNKS


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
def test_sigterm_stops_it_cleanly_with_a_socket_and_half_a_request_open():
    with firehose() as server, socket.create_connection(("127.0.0.1", server.port)) as half:
        half.sendall(b"GET / HTTP/1.1\r\n")
        with open_socket(server):
            assert server.stop() == 0
        assert server.log.splitlines()[1:] == ["background cancelled"]


def test_it_stops_with_an_error_if_the_background_task_dies():
    with closing(firehose("--fail").launch()) as server:
        assert server.process.wait(60) == 1
        assert "the background task ended" in server.log
