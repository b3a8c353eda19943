"""The one loop. Curves, traces, scripted examples and the game all watch it."""

from collections.abc import Callable, Iterator, Sequence

from .arrays import Floats
from .bandits import Bandit
from .dice import Choice
from .machines import Machines, Truth
from .numerals import quoted
from .parameters import Number, checked
from .players import make_player
from .policies import Policy

Progress = Callable[[float], object]  # It is told the share done, and may raise to abort.
Round = tuple[Choice, Floats, Truth]  # the choice, the rewards, and the true means that give the regrets

_COUNT = Number("count", 1, 10**9, whole=True)
_SEED = Number("seed", 0, 2**53, whole=True)


class Match:
    """Policies against one bandit. Each plays the same independent runs, all at once."""

    def __init__(self, bandit: Bandit, policies: Sequence[Policy], horizon: int, runs: int, seed: int) -> None:
        _check_sides(bandit, policies)
        self.horizon: int = checked("horizon", _COUNT, horizon)
        self.runs: int = checked("runs", _COUNT, runs)
        seed = checked("seed", _SEED, seed)
        self.player = make_player(policies, bandit, self.horizon, self.runs, seed)
        self.machines = Machines(bandit, self.runs, seed, copies=len(policies))

    def rounds(self, last: int) -> Iterator[Round]:
        """Play rounds 1 to `last`. Each is shown before the policy learns, so a trace sees why it chose."""
        player, machines = self.player, self.machines
        for t in range(1, last + 1):
            choice = player.choose(t)
            rewards, truth = machines.pay(t, choice)
            yield choice, rewards, truth
            player.learn(choice, rewards)
        player.check_scores()
        machines.check_payments()


def _check_sides(bandit: Bandit, policies: Sequence[Policy]) -> None:
    if not isinstance(bandit, Bandit):
        raise ValueError(f"bandit: {quoted(bandit)} is not a bandit; use Bernoulli or Gaussian")
    if not policies:
        raise ValueError("policies: give at least one")
    for policy in policies:
        if not isinstance(policy, Policy):
            raise ValueError(f"policy: {quoted(policy)} is not a policy; read text with parse_policy")
        if reason := policy.refusal(bandit.family):
            raise ValueError(reason)
