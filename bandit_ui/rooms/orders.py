"""What an instructor can tell a class. An order says where to end up, so one that is given twice counts once."""

from dataclasses import dataclass, replace

from bandit_ui.rooms import limits
from bandit_ui.rooms.model import Activity, Game, Offer, Question, Stage


@dataclass(frozen=True)
class Begin:
    number: int  # the next in its class
    setup: Game | Question


@dataclass(frozen=True)
class Advance:
    """Put an activity on the phones, at this stage unless it is already further on."""

    number: int
    stage: Stage
    round: int = 1

    def applied_to(self, activity: Activity) -> Activity:
        """Nothing goes back: a revealed game cannot take more moves, nor an answered question more votes."""
        if isinstance(activity.setup, Game):
            return activity if self.stage == "open" else replace(activity, stage="shown")
        if "answered" in (activity.stage, self.stage):
            return replace(activity, stage="answered")
        is_ahead = (self.round, self.stage == "shown") > (activity.round, activity.stage == "shown")
        if is_ahead and self.round <= limits.ROUNDS:
            return replace(activity, stage=self.stage, round=self.round)
        return activity


@dataclass(frozen=True)
class End:
    pass


@dataclass(frozen=True)
class Delete:
    pass


Order = Begin | Advance | Offer | End | Delete
