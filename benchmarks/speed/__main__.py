"""Dicehall's speed, each figure beside its target: `python -m benchmarks.speed`. Linux only.

Exits with 1 if a target is missed or a part fails.
"""

import argparse
import asyncio
import gc
import resource
import sys
import time
import traceback
from collections.abc import Awaitable, Callable
from functools import partial

from benchmarks.speed import ageing, figures, races, school, term, together

PART_SECONDS = 300
LONGER_PARTS = {"memory": ageing.CHURN_SECONDS + PART_SECONDS}
BURSTS = 5


def parts(bursts: int, with_peer: bool) -> dict[str, Callable[[], Awaitable[None]]]:
    return {
        "polydi": partial(races.against_the_floor, "polydi", bursts, with_peer),
        "dicezee": partial(races.against_the_floor, "dicezee", bursts, with_peer=False),
        "yardkle": partial(races.against_the_floor, "yardkle", bursts, with_peer=False),
        "languages": partial(races.in_other_languages, bursts),
        "busy": races.on_a_busy_day,
        "growth": partial(races.with_many_sockets, bursts),
        "late": partial(races.late_in_a_game, bursts),
        "polls": school.with_sockets_blocked,
        "crowd": school.a_crowd_arrives,
        "year": school.a_year_of_lessons,
        "term": term.every_page_opens,
        "lab": school.a_class_in_the_lab,
        "together": partial(together.the_whole_class_plays, maths=False),
        "sums": partial(together.the_whole_class_plays, maths=True),
        "replay": ageing.a_long_replay,
        "guests": ageing.a_much_visited_room,
        "memory": ageing.short_lived_rooms,
    }


def main() -> None:
    names = list(parts(BURSTS, with_peer=True))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=names, action="append", help="run just this part")
    parser.add_argument("--bursts", type=int, default=BURSTS, help="one-second bursts a server")
    parser.add_argument("--no-peer", action="store_true", help="do not fetch or run boardgame.io")
    options = parser.parse_args()
    if options.bursts < 1:
        parser.error("there must be one burst or more")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    chosen, faulty = parts(options.bursts, not options.no_peer), []
    for name in options.only or names:
        print(f"\n## {name}", flush=True)
        began = time.perf_counter()
        figures.missed.clear()
        try:
            asyncio.run(asyncio.wait_for(chosen[name](), LONGER_PARTS.get(name, PART_SECONDS)))
        except Exception:  # noqa: BLE001 (the other parts still run)
            traceback.print_exc()
            faulty.append(f"{name} failed")
        faulty += [f"{name} missed: {label}" for label in figures.missed]
        gc.unfreeze()
        print(f"({time.perf_counter() - began:.0f} s)")
    print("", *faulty or ["Every target was met."], sep="\n")
    sys.exit(bool(faulty))


main()
