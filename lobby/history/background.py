async def run() -> None:
    """Started once by `serve`."""
