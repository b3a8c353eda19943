"""The game: hidden means from a code, and the player's moves on the same loop and luck as the policies."""

from bandit_engine import Bandit, Bernoulli, Gaussian, Trace, trace
from bandit_engine.policies import Replay
from bandit_engine.streams import generator
from bandit_ui.experiments.jobs import Simulation
from bandit_ui.experiments.settings import policies
from bandit_ui.settings.pages import Play

RUNS = 200  # the player's luck is that of the first
RIVALS = policies("greedy", "epsilon-greedy", "ucb", "thompson")


def hidden_bandit(game: Play) -> Bandit:
    """Shared links depend on this recipe: a change to it changes every game that was handed out."""
    best, lead, *rest = generator(game.game, "game").random(2 * game.arms)
    top = 0.55 + 0.3 * best
    second = top - 0.1 - 0.15 * lead
    ranked = [top, second, *(0.1 + (second - 0.1) * share for share in rest[: game.arms - 2])]
    means = [round(mean, 2) for _, mean in sorted(zip(rest[game.arms - 2 :], ranked, strict=True))]
    return Gaussian(means, sigma=0.5) if game.rewards == "gaussian" else Bernoulli(means)


def played(game: Play) -> Trace:
    bandit, moves = hidden_bandit(game), tuple(move - 1 for move in game.moves)
    if not moves:
        return Trace(bandit.means_by_run(1, game.game)[0], [])
    return trace(bandit, Replay(moves), len(moves), RUNS, game.game)


def rival_jobs(game: Play) -> list[Simulation]:
    return [Simulation(hidden_bandit(game), policy, game.horizon, RUNS, game.game) for policy in RIVALS]
