"""The server, but telling all in its views: `test_secrets` must notice each kind of leak."""

from nolipan.cli import main
from nolipan.games.pharaoh.room import PharaohRoom

_honest_view = PharaohRoom.view


def _leaky_view(room, visitor, presence, now):
    leaks = {"luck": room.opened.seed}
    if round_ := room.game.running:
        leaks |= {
            "next": round_.deal.pyramid.piles,
            "worth": [vars(tile) for tile in round_.deal.tiles],
            "typed": [{"proof": one.proof, "verdict": one.verdict} for one in round_.claims.values()],
            "help": [str(ways[0]) for ways in round_.deal.ways.values()],
        }
    return _honest_view(room, visitor, presence, now) | leaks


if __name__ == "__main__":
    PharaohRoom.view = _leaky_view
    main()
