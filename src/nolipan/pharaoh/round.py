"""The state of one round. Times are seconds on the game's own clock, which stops for a pause."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from nolipan.pharaoh import facts
from nolipan.pharaoh.dice import Dice
from nolipan.pharaoh.pyramid import Pyramid
from nolipan.pharaoh.solver import Way, ways
from nolipan.pharaoh.tiles import Tile
from nolipan.pharaoh.verdict import Code, judge
from nolipan.phrases import Phrase, phrase


@dataclass
class Claim:
    seat: int
    slot: int
    tile: Tile
    proof: str = ""
    verdict: Code | Literal["no-proof"] | None = None

    @property
    def scarabs(self) -> int:
        return self.tile.scarabs if self.verdict == "correct" else -self.tile.scarabs


@dataclass(frozen=True)
class Countdown:
    started: float
    seconds: float

    @property
    def ends(self) -> float:
        return self.started + self.seconds


@dataclass
class Round:
    number: int
    dice: Dice
    pyramid: Pyramid
    tiles: tuple[Tile, ...]
    started: float
    phase: Literal["taking", "proving", "over"] = "taking"
    claims: dict[int, Claim] = field(default_factory=dict)  # by slot, in the order taken
    passed: set[int] = field(default_factory=set)
    last_acted: dict[int, float] = field(default_factory=dict)
    hourglass: Countdown | None = None
    proof_clocks: dict[int, Countdown] = field(default_factory=dict)
    gains: tuple[int, ...] = ()

    def apply(self, fact: facts.Fact, now: float) -> None:
        match fact:
            case facts.Took(seat, slot):
                self.claims[slot] = Claim(seat, slot, self.tiles[slot])
                self.passed.discard(seat)
                self.last_acted[seat] = now
            case facts.Passed(seat):
                self.passed.add(seat)
                self.last_acted[seat] = now
            case facts.HourglassTurned(seconds):
                self.hourglass = Countdown(now, seconds)
            case facts.TakingEnded():
                self.phase = "proving"
            case facts.ProofCalled(seat, seconds):
                self.proof_clocks[seat] = Countdown(now, seconds)
            case facts.Proved(slot, text, verdict):
                self.claims[slot].proof, self.claims[slot].verdict = text, verdict
            case facts.Forfeited(slot):
                self.claims[slot].verdict = "no-proof"
            case facts.RoundEnded(gains):
                self.phase, self.gains = "over", gains

    def claims_of(self, seat: int) -> list[Claim]:
        return [claim for claim in self.claims.values() if claim.seat == seat]

    def unproved(self, seat: int | None = None) -> list[Claim]:
        claims = self.claims.values() if seat is None else self.claims_of(seat)
        return [claim for claim in claims if claim.verdict is None]

    @cached_property
    def ways(self) -> dict[int, list[Way]]:
        """The slots whose tile this roll makes, and how, easiest first."""
        found = ways(self.dice)
        return {slot: found[tile.number] for slot, tile in enumerate(self.tiles) if tile.number in found}

    def explain(self, claim: Claim) -> Phrase:
        """Why the claim got its verdict."""
        if claim.verdict == "no-proof":
            return phrase("No proof was given.")
        today = judge(claim.proof, self.dice, claim.tile.number)
        if today.code == claim.verdict:
            return today.reason
        # The stored verdict stands even if a later version would read the proof differently.
        return phrase("Correct!") if claim.verdict == "correct" else phrase("The proof was wrong.")
