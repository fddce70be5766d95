import subprocess
import sys

from tests.support.server import ROOT


def test_cycles_that_lived_a_while_do_not_pile_up():
    """Like closed sockets, they have reached the oldest generation before they become garbage."""
    program = """if True:
        import collections, sys
        from config.server.loop import calm_the_collector
        calm_the_collector()
        alive, before, most = collections.deque(maxlen=30_000), sys.getallocatedblocks(), 0
        for _ in range(60):
            for _ in range(alive.maxlen):
                alive.append(cycle := [])
                cycle.append(cycle)
            most = max(most, sys.getallocatedblocks() - before)
        print(most // (2 * alive.maxlen))  # a list is two blocks
    """
    times_the_living = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT)
    assert 1 <= int(times_the_living) <= 30
