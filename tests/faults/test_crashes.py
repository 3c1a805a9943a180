"""`kill -9` in busy rooms. For a long run, set KILLS=100; SEED picks other moments and other play."""

import os
import random
import time
from collections import Counter
from contextlib import nullcontext

from tests.faults.clocks import clocks_at_last_event, clocks_in, rebuilt, room_of
from tests.faults.log import sqlite_of
from tests.faults.school import WITH_CLOCKS, School

KILLS = int(os.environ.get("KILLS", "3"))
SEED = os.environ.get("SEED", "1")
_ROUNDING = 0.02


def test_no_confirmed_action_and_no_time_on_a_clock_is_lost(own_server):
    chance, compared, kills = random.Random(SEED), Counter(), 0
    with School([own_server], sqlite_of(own_server), SEED) as school:
        school.play_on()
        while kills < KILLS or not all(compared[name] for name in WITH_CLOCKS):
            kills += 1
            assert kills <= KILLS + 5, f"Some room never had a clock to compare: {compared}"
            with school.clocks_running() if kills >= KILLS or kills % 12 == 0 else nullcontext():
                time.sleep(chance.uniform(0, 0.5))
                school.kill(own_server)
            own_server.start()
            log, in_use = school.check_log(), {room_of(client.path) for client in school.clients}
            rooms = {room: rebuilt(room, log[room]) for room in in_use}
            for client in school.clients:
                client.first_view = None
            admitted = time.monotonic()
            school.admit(own_server)
            # Every third kill comes while the pages are still reconnecting and resending.
            if kills % 3 == 1 and kills < KILLS:
                continue
            school.play_on()
            for name, clients in school.rooms.items():
                compared[name] += sum(check_clocks(client, rooms, admitted) for client in clients)
    school.check_log()
    print(f"{kills} kills, {school.tally()}; clocks compared: {dict(+compared)}")


def check_clocks(client, rooms, admitted):
    """A clock may have lost the time since pages were let back in, and none from before. Counts them."""
    seen_at, path, view = client.first_view
    stored, shown = clocks_at_last_event(rooms[room_of(path)], client.pupil), clocks_in(view)
    for clock in stored.keys() & shown.keys():
        lost = stored[clock] - shown[clock]
        assert -_ROUNDING <= lost <= seen_at - admitted + _ROUNDING, f"{client.name}: {clock}"
    return len(stored.keys() & shown.keys())
