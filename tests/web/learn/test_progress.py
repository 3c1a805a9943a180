"""My progress shows all that a profile has won, and its file carries that between the two editions."""

import json
import re

from nolipan.learning.daily import longest_streak
from nolipan.learning.profiles import Note, Profile, profile_file, read_profile
from tests.learning.test_profiles import SAVED, exported, ids, upload
from tests.pocket.device import MemoryDatabase, ask
from tests.pocket.test_app import export_link
from tests.web.learn.test_expedition_map import explorer_file
from tests.web.site.test_own_games import begin_solo, is_record, play


def well_travelled():
    """The file of a profile that has something of everything."""
    _, notes, _ = read_profile(explorer_file([3, 2] * 6))
    days = "2026-01-30", "2026-01-31", "2026-02-01", "2026-02-03"
    notes += [
        Note("trail", "level 1 yellow", "end", "solved", 1.71e9),
        Note("trail", "level 2 blue", "end", "solved", 1.72e9),
        Note("facts", "tutorial", "1", "wrong", 1.73e9, "3*11 7*8?"),
        Note("best", "junior expert", "21", "right", 1.74e9),
        *(
            Note("daily-tusks", day, "end", "solved", 1.75e9 + at, "on-the-day")
            for at, day in enumerate(days)
        ),
    ]
    return profile_file(Profile("", "하늘"), notes)


def shown(page):
    bests = page.partition('<ul class="bests">')[2].partition("</ul>")[0]
    return {
        "scarabs": int(re.search(r'aria-label="(\d+) scarabs?"', page)[1]),
        "treasures": page.count('<span class="kept">'),
        "marks": re.findall(r"Beaten with (\w+)", page),
        "known": set(re.findall(r'title="(\S+): Known"', page)),
        "shaky": set(re.findall(r'title="(\S+): Still shaky"', page)),
        "bests": [" ".join(re.sub("<.*?>", " ", line).split()) for line in re.findall("<li>.*", bests)],
    }


def test_everything_moves_to_the_pocket_edition_and_back(visit):
    child, phone, elsewhere = visit(), MemoryDatabase(), visit()
    upload(child, well_travelled())
    expected = {
        "scarabs": 30,
        "treasures": 1,
        "marks": ["yellow", "blue"],
        "known": {"3×11"},
        "shaky": {"7×8"},
        "bests": ["21 Junior: + and − Solo · Expert", "3 Daily challenge Most days in a row"],
    }
    assert shown(child.http.get("/learn").text) == expected

    best = play(begin_solo(child), wins=10)
    played = shown(child.http.get("/learn").text)
    assert played["bests"] == [f"{best} Standard Solo", *expected["bests"]]

    file = child.http.get(export_link(child.http.get("/profiles"))).content
    ask(phone, "POST", "/profiles/import", files={"file": ("a.json", file)})
    assert shown(ask(phone, "GET", "/learn").text) == played
    assert ask(phone, "GET", export_link(ask(phone, "GET", "/profiles"))).content == file

    upload(elsewhere, file)
    assert shown(elsewhere.http.get("/learn").text) == played
    game = begin_solo(elsewhere)
    assert game.view["bestBefore"] == best
    play(game, wins=1)
    assert (is_record(game), game.view["best"]) == (False, best)


def test_the_owner_rescues_a_profile_with_its_best(server, visit):
    child, owner = visit(), visit()
    best = play(begin_solo(child), wins=1)
    owner.http.get(server.owner_path)
    notes = owner.http.get(f"/profiles/{ids(child)[0]}/export").json()["notes"]
    assert [note[1:3] for note in notes if note[0] == "best"] == [["standard standard", str(best)]]


def test_a_profile_of_the_first_format_keeps_all_it_had_and_its_practice_counts(visit):
    old = json.loads(SAVED.read_text(encoding="utf-8"))
    old["notes"] += [["practice", str(seed), "", "right", 1790001000.0 + seed, "times"] for seed in range(5)]
    upload(child := visit(), json.dumps(old).encode())
    page = child.http.get("/learn").text
    assert ("1 of 760 solved" in page, "6 rolls so far" in page, page.count('class="done"')) == (
        True,
        True,
        1,
    )
    assert shown(page)["known"]
    assert exported(child) == old


def test_the_longest_streak_skips_a_day_that_does_not_exist():
    assert longest_streak({"2026-02-28", "2026-02-30", "2026-03-01", "2026-03-03"}) == 2
