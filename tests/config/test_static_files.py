import re

import httpx
import pytest

from config import static_files
from tests.support.server import ROOT

ADMIN_CSS = "/static/admin/css/base.css"


def test_a_linked_file_is_compressed_and_kept_for_good(server):
    page = httpx.get(f"{server.url}/")
    link = re.search(r"/static/[\w/-]+\.css", page.text)[0]
    answer = httpx.get(server.url + link)
    assert answer.headers["content-type"] == "text/css; charset=utf-8"
    assert "immutable" in answer.headers["cache-control"]
    assert answer.num_bytes_downloaded < len(answer.content)
    assert page.headers["content-encoding"] == "gzip"


@pytest.mark.parametrize("path", [ADMIN_CSS, "/static/0123456789/admin/css/base.css"])
def test_a_file_asked_for_without_this_version_is_served_but_not_kept(server, path):
    answer = httpx.get(server.url + path, headers={"Accept-Encoding": "identity"})
    assert (answer.status_code, answer.headers["cache-control"]) == (200, "no-cache")
    assert answer.num_bytes_downloaded == len(answer.content) > 0


def test_a_change_to_any_file_changes_the_version(monkeypatch):
    before = static_files.version.__wrapped__()
    monkeypatch.setitem(static_files._files(), "admin/css/base.css", b"changed")
    assert static_files.version.__wrapped__() != before


@pytest.mark.parametrize("path", ["/static/", "/static/%2e%2e/manage.py", "/static/admin/%00"])
def test_nothing_but_the_static_files_is_served(server, path):
    assert httpx.get(server.url + path).status_code == 404


def test_every_script_is_served_as_one(server):
    scripts = [path.relative_to(ROOT).as_posix() for path in (ROOT / "static").rglob("*.js")]
    with httpx.Client(base_url=server.url) as client:
        types = {client.get(f"/{script}").headers["content-type"] for script in scripts}
    assert types == {"text/javascript; charset=utf-8"}
