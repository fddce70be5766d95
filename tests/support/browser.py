"""Chromium for tests: launching it, watching a page for errors, and checking accessibility."""

from axe_playwright_python.sync_playwright import Axe

from tests.support.server import BROWSER_HOST
from tests.support.services import find_program

SMALL_PHONE = (360, 640)
PHONE = (390, 760)
TABLET = (820, 1100)
DESKTOP = (1280, 800)
PROJECTOR = (1920, 1080)

NO_OTHER_HOSTS = "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
FLAGS = [
    f"--host-resolver-rules=MAP {BROWSER_HOST} 127.0.0.1, {NO_OTHER_HOSTS}",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
AXE_OPTIONS = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
    "resultTypes": ["violations"],
    "preload": 0,
}
# Colours are judged where they end up, not halfway through a fade.
FINISH_ANIMATIONS = """() => document.getAnimations()
    .filter(each => each.playbackRate && Number.isFinite(each.effect.getComputedTiming().endTime))
    .forEach(each => each.finish())"""


def launch_chromium(playwright):
    # The headless shell is the same engine, and much quicker to open a window.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = find_program(*names, package="chromium")
    return playwright.chromium.launch(executable_path=program, args=FLAGS)


def watch_for_problems(context, problems):
    """Add to `problems` each uncaught error, policy violation and missing static file."""

    def on_console(message):
        if message.type == "error" and "Content Security Policy" in message.text:
            problems.append(message.text)

    def on_response(response):
        if response.status == 404 and "/static/" in response.url:
            problems.append(f"Missing: {response.url}")

    context.on("weberror", lambda event: problems.append(event.error.stack or str(event.error)))
    context.on("console", on_console)
    context.on("response", on_response)


def assert_accessible(page):
    """Fail if axe finds anything on the page as it stands, in the light or the dark theme."""
    was_dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    try:
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            page.evaluate(FINISH_ANIMATIONS)
            found = Axe().run(page, options=AXE_OPTIONS)
            assert not found.violations_count, f"{page.url}, {scheme}: {found.generate_report()}"
    finally:
        page.emulate_media(color_scheme="dark" if was_dark else "light")
