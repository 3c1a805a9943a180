"""What a busy person does next. Each takes a view and a source of chance, and gives an action or None."""

from nolipan import pharaoh


def tusks_player(view, chance):
    if view["finished"]:
        return {"type": "rematch"} if view["allowsRematch"] else None
    if view["legalMoves"]:
        return {"type": "move", "ply": len(view["frames"]) - 1, "move": chance.choice(view["legalMoves"])}
    return None


def pharaoh_player(view, chance):
    if view["finished"]:
        return {"type": "rematch"}
    seat = next(index for index, one in enumerate(view["seats"]) if one["mine"])
    round_ = view["rounds"][-1] if view["rounds"] else {"number": 0, "phase": "over"}
    if round_["phase"] == "over":
        # A second person's roll would be confirmed and rightly leave nothing in the log.
        return {"type": "roll", "round": round_["number"]} if seat == 0 else None
    if view["paused"]:
        return None
    mine = {"round": round_["number"], "seat": seat}
    if claim := next((claim for claim in round_["claims"] if claim["seat"] == seat), None):
        return None if claim["answered"] else {"type": "prove", **mine, **_proof(round_, claim["slot"])}
    if round_["phase"] != "taking" or round_["seats"][seat]["passed"]:
        return None
    if chance.random() < 0.2:
        return {"type": "pass", **mine}
    return {"type": "take", **mine, "slot": chance.randrange(len(round_["tiles"]))}


def racing_pupil(view, chance):
    race = view["race"]
    if not race or race["phase"] != "open" or not race["dice"] or race["answer"] or race["satOut"]:
        return None
    if chance.random() < 0.2:
        return {"type": "sit-out", "round": view["round"]}
    return {"type": "answer", "round": view["round"], **_proof(race, chance.randrange(len(race["tiles"])))}


def race_teacher(view, chance):
    if view["finished"]:
        return {"type": "start-race", "rounds": 20}
    if view["activity"]["phase"] != "open":
        return {"type": "next", "round": view["round"]}
    # No rule refuses a second one, so only its id keeps it from counting twice.
    return {"type": "extend", "round": view["round"]} if chance.random() < 0.3 else None


def teams_teacher(view, chance):
    race, mark = view["activity"], {"round": view["round"]}
    if view["finished"]:
        return {"type": "start-race", "rounds": 20, "teams": race["teams"]}
    if race["phase"] != "open":
        return {"type": "next", **mark}
    if not race["clock"]:
        return {"type": "start-clock", **mark}
    if race["done"] == len(race["teams"]) or not race["dice"]:
        return {"type": "skip", **mark}
    slot = chance.randrange(len(race["tiles"]))
    return {"type": "claim", **mark, "team": race["done"], **_proof(race, slot)}


def tournament_teacher(view, _chance):
    if view["finished"]:
        return {"type": "start-tournament", "board": "calf", "minutes": 5}
    return None if view["activity"]["playing"] else {"type": "next", "round": view["round"]}


def _proof(deal, slot):
    """A right one if there is any."""
    ways = pharaoh.solutions(deal["dice"]).get(deal["tiles"][slot], ["99+1"])
    return {"slot": slot, "text": ways[0]}
