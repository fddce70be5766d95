"""Our Daphne around an application that sends as much as it is asked to. Run by test_daphne.py."""

import asyncio
import os
import sys
import time

import django

from config.server.loop import prepare_process

CHUNK = "x" * 100_000
CHUNKS = 500
# The first is more than one write can send, so the rest must wait behind it.
COUNTED = ["é" * 70_000, *map(str, range(20))]
clock_errors = []


async def application(scope, receive, send):
    await receive()
    if scope["type"] == "http":
        await send({"type": "http.response.start", "status": 200})
        for _ in range(CHUNKS):
            await send({"type": "http.response.body", "body": CHUNK.encode(), "more_body": True})
        print("download sent", flush=True)
        await send({"type": "http.response.body"})
        return
    await send({"type": "websocket.accept"})
    if scope["path"] == "/dead":
        clock_errors.append(-3600)
    while (message := await receive())["type"] == "websocket.receive":
        if message["text"] == "close":
            await send({"type": "websocket.close"})
        if message["text"] == "count":
            for text in COUNTED:
                await send({"type": "websocket.send", "text": text})
            continue
        for _ in range(CHUNKS if message["text"] == "flood" else 1):
            await send({"type": "websocket.send", "text": CHUNK})
            await asyncio.sleep(0.001)
    print(f"{scope['path']} closed", flush=True)


async def background():
    if "--fail" in sys.argv:
        raise RuntimeError
    try:
        await asyncio.Event().wait()
    finally:
        print("background cancelled", flush=True)


if __name__ == "__main__":
    time.time = lambda true_time=time.time: true_time() + sum(clock_errors)
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    prepare_process()
    django.setup()
    from config.server import daphne

    if "--impatient" in sys.argv:
        daphne.PING_AFTER_SECONDS = daphne.PONG_WITHIN_SECONDS = 1
    port = int(sys.argv[sys.argv.index("--port") + 1])
    server = daphne.Server(
        application, "127.0.0.1", port, background, lambda _: print("Dicehall is ready", flush=True)
    )
    server.run()
    sys.exit(server.failure or 0)
