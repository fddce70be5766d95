"""A long run of the fault test. docs/faults.md says what it does and checks.

python -m benchmarks.faults [--moves 100000] [--seed 1]
"""

import argparse
import asyncio
import signal
import time

from tests.faults.faults import Plan, run


def main() -> None:
    parser = argparse.ArgumentParser(description="Play through faults, and audit every move.")
    parser.add_argument("--moves", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=3, help="how often each fault strikes")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--minutes", type=int, default=60, help="give up after this long")
    options = parser.parse_args()

    plan = Plan(
        tables=30,
        moves=options.moves,
        rounds=options.rounds,
        idle_seconds=30,
        reloads=20,
        seed=options.seed,
        seconds=options.minutes * 60,
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that our servers stop with us
    began = time.monotonic()

    def report(fault: str, moves: int, seconds: float) -> None:
        when = f"{time.monotonic() - began:5.0f} s {moves:9,} moves"
        print(f"{when}  {fault.replace('_', ' '):20} caught up in {seconds:.1f} s", flush=True)

    moves_by = asyncio.run(run(plan, report))
    makers = ", ".join(f"{count:,} by {maker}" for maker, count in moves_by.most_common())
    print(f"Every check held over {moves_by.total():,} moves: {makers}.")


if __name__ == "__main__":
    main()
