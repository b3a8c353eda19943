"""The keys of a link to a game, and the machines that they stand for."""

from dataclasses import dataclass, replace
from typing import Self

from bandit_engine import Bandit, Bernoulli, Gaussian, Number, parameter
from bandit_engine.streams import generator
from bandit_ui.settings.base import REWARDS, SEED, Settings
from bandit_ui.settings.types import Digits

MOVES = Digits("Moves", "123456789", 0, 500)


@dataclass(frozen=True)
class Play(Settings):
    path = "play"
    personal = ("moves",)

    game: int = parameter(1, replace(SEED, label="Game code", help="The same code gives the same game."))
    arms: int = parameter(4, Number("Machines", 2, 9, range(2, 10), whole=True))
    horizon: int = parameter(60, Number("Pulls", 10, 500, (10, 20, 30, 60, 100, 200, 500), whole=True))
    rewards: str = parameter("bernoulli", REWARDS)
    moves: tuple[int, ...] = parameter((), MOVES)  # any beyond the horizon wait for it to grow again

    @property
    def name(self) -> str:
        """What makes it this game. More pulls or fewer leave it the same one."""
        return f"{self.game}/{self.arms}/{self.rewards}"

    @property
    def is_over(self) -> bool:
        return len(self.moves) >= self.horizon

    @property
    def bandit(self) -> Bandit:
        """Shared links depend on this recipe: a change to it changes every game that was handed out."""
        best_draw, lead_draw, *draws = generator(self.game, "game").random(2 * self.arms)
        other_draws, places = draws[: self.arms - 2], draws[self.arms - 2 :]
        best = 0.55 + 0.3 * best_draw
        second = best - 0.1 - 0.15 * lead_draw
        ranked = [best, second, *(0.1 + (second - 0.1) * draw for draw in other_draws)]
        means = [round(mean, 2) for _, mean in sorted(zip(places, ranked, strict=True))]
        return Gaussian(means, sigma=0.5) if self.rewards == "gaussian" else Bernoulli(means)

    @property
    def restarts(self) -> int:
        count = self.recall(self.name)
        return int(count) if count.isdecimal() and len(count) < 9 else 0

    def reset(self) -> Self:
        """The same game from its first pull: it may be the class's."""
        return replace(self, moves=()).remembering(self.name, str(self.restarts + 1))

    def repaired(self, previous: Self | None) -> tuple[Self, list[str]]:
        if previous and previous.name != self.name:
            return replace(self, moves=()), []  # the browser still has the other game's moves
        if max(self.moves, default=1) > self.arms:
            return replace(self, moves=()), [f"moves: this game takes digits from 1 to {self.arms}. It starts afresh."]
        return self, []
