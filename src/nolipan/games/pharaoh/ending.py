"""The words that say why a game of Pharaoh Code ended."""

from collections.abc import Sequence

from nolipan.i18n.phrases import Phrase, counted, phrase
from nolipan.pharaoh.game import Game
from nolipan.pharaoh.tiles import Colour

_COLOURS: dict[Colour, Phrase] = {
    "black": phrase("black"),
    "red": phrase("red"),
    "blue": phrase("blue"),
    "yellow": phrase("yellow"),
}


def why_it_ended(game: Game, names: Sequence[str | Phrase], own_seats: Sequence[int]) -> Phrase:
    """Say why a finished game ended, to the reader who has `own_seats`."""
    if game.stopped:
        if list(own_seats) == game.left[-1:]:
            return phrase("You left the game.")
        if len(own_seats) > 1 and set(own_seats) <= set(game.left):
            return phrase("Everyone left the game.")
        return phrase("{name} left the game.", name=names[game.left[-1]])
    if game.solo:
        return phrase("All ten rounds have been played.")
    last = game.rounds[-1]
    colours = last.deal.pyramid.short_piles(last.claims, game.rules.tile_set)
    return counted(
        "The {colours} pile ran out, so the pyramid cannot be refilled.",
        "The {colours} piles ran out, so the pyramid cannot be refilled.",
        len(colours),
        colours=_listed([_COLOURS[colour] for colour in colours]),
    )


def _listed(words: Sequence[Phrase]) -> Phrase:
    if len(words) == 1:
        return words[0]
    if len(words) == 2:
        return phrase("{first} and {second}", first=words[0], second=words[1])
    return phrase("{first}, {rest}", first=words[0], rest=_listed(words[1:]))
