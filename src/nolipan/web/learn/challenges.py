"""Where a puzzle's or a hunt's notes go: under itself, or under the day whose challenge it is."""

from dataclasses import dataclass
from datetime import date

from nolipan.learning import daily
from nolipan.learning.profiles import Activity, Note, Outcome, has_ended
from nolipan.phrases import phrase
from nolipan.rooms.referee import View
from nolipan.web.learn.learner import Learner

_GAMES = {"daily-tusks": phrase("Tusk Tactics"), "daily-pharaoh": phrase("Pharaoh Code")}


@dataclass(frozen=True)
class Challenge:
    learner: Learner
    activity: Activity
    subject: str

    async def notes(self) -> list[Note]:
        return await self.learner.notes(self.activity, subject=self.subject)

    async def note(self, step: str, outcome: Outcome, detail: str = "") -> None:
        await self.learner.note(self.activity, self.subject, step, outcome, detail)

    async def end(self, outcome: Outcome, *, counts: bool = True) -> None:
        """Only the first ending is kept. One that `counts` adds to the streak, if it is today's challenge."""
        on_the_day = counts and self.activity in daily.ACTIVITIES and self.subject == date.today().isoformat()
        await self.note("end", outcome, daily.ON_THE_DAY if on_the_day else "")

    async def result(self, notes: list[Note] | None = None) -> View | None:
        """What there is to share, once a daily challenge has ended. Pass `notes` if they were just read."""
        if self.activity not in daily.ACTIVITIES:
            return None
        if not has_ended(notes := await self.notes() if notes is None else notes):
            return None
        streak = daily.streak(await self.learner.notes(*daily.ACTIVITIES), date.today())
        score = {"marks": daily.marks(notes), "streak": streak}
        game, day = _GAMES[self.activity], self.subject
        return score | {
            "text": phrase("Nolipan {day} · {game} {marks} 🔥{streak}", game=game, day=day, **score)
        }


def on_day(learner: Learner, activity: Activity, day: date) -> Challenge:
    return Challenge(learner, activity, daily.checked_day(day, date.today()).isoformat())
