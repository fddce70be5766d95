import asyncio


async def run() -> None:
    await asyncio.Event().wait()
