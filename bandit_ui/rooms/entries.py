"""What a student can hand in, and what then stands in the store."""

from dataclasses import dataclass

from bandit_ui.rooms.model import Activity, Game, Question


@dataclass(frozen=True)
class Moves:
    member: int
    activity: int
    moves: str  # all of them so far

    def fits(self, activity: Activity) -> bool:
        return isinstance(activity.setup, Game) and activity.setup.allows(self.moves)

    def is_in_time(self, activity: Activity) -> bool:
        return activity.stage == "open"


@dataclass(frozen=True)
class Vote:
    member: int
    activity: int
    round: int
    choice: int

    def fits(self, activity: Activity) -> bool:
        question = activity.setup
        return isinstance(question, Question) and self.choice < len(question.options) and self.round <= activity.round

    def is_in_time(self, activity: Activity) -> bool:
        return (activity.stage, activity.round) == ("open", self.round)


Entry = Moves | Vote


@dataclass(frozen=True)
class Receipt:
    stored: str | int | None  # the member's moves or choice, as committed
    refusal: str = ""


MISFIT = "That does not fit this game or question."
TOO_LATE = "That came too late to count."
