"""What an upload may cost. The caps are the kernel's, so nothing here is timed."""

import pickle
import subprocess
import sys
import threading

import pytest

from lobby.classroom.rosters import Choices, Name, isolation, reading
from lobby.refusals import Refusal
from tests.support.classes import Member
from tests.support.clients import started_room
from tests.support.rosters import SHEET, ods, unzipped, workbook, zipped
from tests.support.server import ROOT

pytestmark = pytest.mark.slow

SMALL = workbook([["Name"], ["Al Pop"]])


def with_rows(rows, sheets=1):
    parts = unzipped(workbook(*[[["x"]]] * sheets))
    start, _, _ = parts[SHEET].partition(b"<sheetData>")
    sheet = start + b"<sheetData>" + rows + b"</sheetData></worksheet>"
    return parts | {name: sheet for name in parts if name.startswith("xl/worksheets/")}


def one_long_string():
    parts = with_rows((b"<row>" + b'<c t="s"><v>0</v></c>' * 100 + b"</row>") * 30)
    space = b'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    strings = b"<sst %s><si><t>%s</t></si></sst>" % (space, b"a" * 7_000_000)
    kind = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = b'<Override PartName="/xl/sharedStrings.xml" ContentType="%s"/></Types>' % kind
    types = parts["[Content_Types].xml"].replace(b"</Types>", listed)
    return zipped(parts | {"xl/sharedStrings.xml": strings, "[Content_Types].xml": types})


def blank_sheets():
    return zipped(with_rows(b'<row><c r="CV1"/></row>' * 5000, sheets=10))


def repeated_cells():
    name = "<text:p>Al</text:p>"
    cell = f'<table:table-cell table:number-columns-repeated="99999">{name}</table:table-cell>'
    row = f'<table:table-row table:number-rows-repeated="999999999">{cell}</table:table-row>'
    return ods(f"<table:table>{row}</table:table>")


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on a process")
def test_costly_files_are_answered_within_a_second_and_50_mb_of_the_servers_own():
    capped = """if True:
        import math, pickle, resource, subprocess, sys, time
        from lobby.classroom.rosters import Choices, isolation
        files = pickle.load(sys.stdin.buffer)
        isolation.MAX_SECONDS = 600  # the readers give way to the other tests
        size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        caps = {resource.RLIMIT_AS: size + 50 * 2**20,
                resource.RLIMIT_CPU: math.ceil(time.process_time() + 0.5)}
        def cap(limits):
            for kind, most in limits.items():
                resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))
        # The readers would inherit the caps, which are meant for this process alone.
        before, run = {kind: resource.getrlimit(kind)[0] for kind in caps}, subprocess.run
        subprocess.run = lambda *args, **more: run(*args, preexec_fn=lambda: cap(before), **more)
        cap(caps)
        for data in files:
            print(isolation.read(data, "", Choices()).problem)
    """
    files = [one_long_string(), blank_sheets(), repeated_cells(), b"a b," * 200 + b"\n" * 10**6]
    done = subprocess.run(
        [sys.executable, "-c", capped],
        input=pickle.dumps(files),
        capture_output=True,
        cwd=ROOT,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    causes = ["which columns", "No names", "more than 200", ""]
    for cause, said in zip(causes, done.stdout.decode().splitlines(), strict=True):
        assert cause in said


def test_a_move_is_made_while_a_costly_file_is_being_read(server):
    teacher, players = Member(server.url).host(), started_room(server.url)
    answers, files = [], {"file": ("list.xlsx", blank_sheets())}

    def upload():
        answers.append(teacher.post(f"/c/{teacher.class_code}/roster/", files=files))

    thread = threading.Thread(target=upload)
    thread.start()
    mover = next(each for each in players if (s := each.state())["turn"] == s["you"])
    assert mover.move("roll")["seq"] == 1
    assert not answers
    thread.join()
    assert "No names" in answers[0]["message"]


def test_a_reader_that_takes_too_long_is_stopped_and_frees_its_place(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(isolation, "MAX_SECONDS", 0.01)
        for _ in range(isolation.MAX_READERS + 1):
            with pytest.raises(Refusal, match="took too long"):
                isolation.read(SMALL, "", Choices())
    assert isolation.read(SMALL, "", Choices()).names == [Name("Al", "Pop")]


@pytest.mark.parametrize("system", sorted({sys.platform, "darwin"}))
def test_a_reader_that_takes_too_much_memory_is_stopped(system):
    """As "darwin" it uses the watchdog that Windows and macOS need."""
    greedy = f"""if True:
        import sys, time
        from lobby.classroom.rosters import isolation, reading
        sys.platform = {system!r}
        reading.read = lambda: (bytes(600 * 2**20), time.sleep(30))
        isolation.serve_one(isolation.MAX_MEMORY)
    """
    done = subprocess.run(
        [sys.executable, "-c", greedy], input=pickle.dumps(()), cwd=ROOT, check=False
    )
    assert done.returncode == isolation.OUT_OF_MEMORY


def test_the_grid_that_the_server_must_draw_stays_small():
    data = ("Name" + ",Mark" * 60 + ("\nAl Pop" + ",7" * 60) * 200).encode()
    found = reading.read(data, "", Choices())
    assert len(found.names) == 200
    assert sum(len(row.line.cells) for row in found.grid) <= reading.GRID_CELLS
