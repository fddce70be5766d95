"""Static files, served compressed from memory, with no step to collect or build them.

Pages link to /static/VERSION/name, where VERSION changes with any file. Browsers may therefore
keep them for good, and a module's relative imports always come from the same release as itself.
"""

import gzip
import hashlib
import mimetypes
import re
from collections.abc import Awaitable, Callable
from functools import cache
from pathlib import Path, PurePath
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage

Application = Callable[[dict[str, Any], Any, Any], Awaitable[None]]

VERSIONED = re.compile(r"(?:(?P<version>[0-9a-f]{10})/)?(?P<name>.*)", re.DOTALL)
# Python's own table, without the system's: Windows may call a script text/plain.
TYPES = mimetypes.MimeTypes()
TYPES.add_type("text/javascript", ".js")
TYPES.add_type("application/manifest+json", ".webmanifest")


@cache
def _files() -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*"]):
            found.setdefault(PurePath(name).as_posix(), Path(storage.path(name)).read_bytes())
    return found


@cache
def version() -> str:
    digest = hashlib.sha256()
    for name, content in sorted(_files().items()):
        digest.update(name.encode() + content)
    return digest.hexdigest()[:10]


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_files()[name], mtime=0)


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{version()}/{name}")


def with_static_files(application: Application) -> Application:
    """Answer requests for static files, and leave all others to the application."""
    files = _files()

    async def serve(scope: dict[str, Any], receive: Any, send: Any) -> None:
        path = scope["path"]
        asked = VERSIONED.fullmatch(path.removeprefix(settings.STATIC_URL))
        if not asked or asked["name"] not in files or scope["method"] not in ("GET", "HEAD"):
            await application(scope, receive, send)
            return
        takes_gzip = b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
        headers, body = _answer(asked["name"], asked["version"] == version(), takes_gzip)
        encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
        await send({"type": "http.response.start", "status": 200, "headers": encoded})
        await send({"type": "http.response.body", "body": body})

    return serve


def _answer(name: str, is_current: bool, takes_gzip: bool) -> tuple[dict[str, str], bytes]:
    content_type = TYPES.guess_type(name)[0] or "application/octet-stream"
    if content_type.startswith("text/"):
        content_type += "; charset=utf-8"
    headers = {
        "content-type": content_type,
        "cache-control": "public, max-age=31536000, immutable" if is_current else "no-cache",
        "vary": "Accept-Encoding",
        "x-content-type-options": "nosniff",
    }
    body = _files()[name]
    if takes_gzip and len(_compressed(name)) < len(body):
        headers["content-encoding"] = "gzip"
        body = _compressed(name)
    return {**headers, "content-length": str(len(body))}, body
