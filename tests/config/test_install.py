import os
import subprocess
import sys
import venv

import pytest

from lobby import version
from tests.config.playing import assert_styled, play_a_game
from tests.support.server import ROOT, Server
from tests.support.services import find_program

LANGUAGES = ("en", "es", "fr", "de", "uk", "ar")


def wheel(folder):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True)
    (built,) = folder.glob("*.whl")
    return built


def git_url(folder):
    """A new repository of what this tree would commit, since it may have edits or no history."""
    git = [find_program("git", package="git"), f"--git-dir={folder / 'dicehall.git'}"]
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    subprocess.run([*git, "init", "-q", "--bare"], check=True)
    for step in (["add", "."], ["commit", "-q", "--no-gpg-sign", "--no-verify", "-m", "Test"]):
        subprocess.run([*git, *author, f"--work-tree={ROOT}", *step], cwd=ROOT, check=True)
    return f"git+{(folder / 'dicehall.git').as_uri()}"


@pytest.mark.install
@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_in_a_fresh_venv_plays_in_every_language_from_any_folder(tmp_path, source):
    venv.create(tmp_path / "venv", with_pip=True)
    programs = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    install = [programs / "pip", "install", "-q", "--constraint", ROOT / "requirements.lock"]
    subprocess.run([*install, source(tmp_path)], check=True)

    server = Server(program=[programs / "dicehall"], env={"PYTHONPATH": ""})
    (server.folder / "config.py").write_text("raise SystemExit('a stray file was imported')")
    with server:
        host = play_a_game(server.url)
        for page in ("/", f"/r/{host.code}/", "/admin/login/"):
            assert_styled(host, page)
        refusals = {
            host.http.get("/r/x/state.json", headers={"Accept-Language": code}).json()["message"]
            for code in LANGUAGES
        }
        assert len(refusals) == len(LANGUAGES)
        assert server.command("--version").stdout.strip() == version()
        record = tmp_path / "record.json"
        record.write_bytes(host.http.get(f"/g/{host.state()['game_id']}/record.json").content)
        assert '"verified": true' in server.command("replay", record).stdout
        server.assert_clean_log()


def test_the_service_has_a_home_that_it_can_read_or_libpq_would_drop_tls():
    unit = (ROOT / "deploy" / "dicehall@.service").read_text().splitlines()
    assert {"StateDirectory=dicehall", "Environment=HOME=/var/lib/dicehall"} <= set(unit)
