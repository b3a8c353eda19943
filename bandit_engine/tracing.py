"""One run under the microscope: what the policy saw and did in chosen rounds."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints
from .bandits import Bandit
from .dice import Selection
from .evidence import Evidence
from .loop import Match, Progress
from .parameters import Number, checked
from .policies import BayesGreedy, Policy, Thompson
from .posteriors import Beta, Normal, Posterior, of_one_run
from .simulation import recorded_rounds
from .streams import block_rounds


@dataclass(slots=True)
class Step:
    """One round of one run. The arrays have an entry for each arm, as they stood before the pull."""

    t: int
    pulls: Floats
    totals: Floats
    estimates: Floats
    scores: Floats | None
    selection: Selection
    explored: bool | None  # None for a policy that tosses no coin
    arm: int
    reward: float
    regret: float = 0.0  # so far, with this round's
    posterior: Posterior | None = None  # None in the opening rounds, and for a policy that keeps none
    ties: str = "random"
    epsilon: float | None = None  # the coin's chance of exploring, where the policy declared it

    @property
    def winning_score(self) -> float | None:
        """The score that the rule looks for, if it is one that compares scores."""
        if self.scores is None or self.selection not in ("highest", "lowest"):
            return None
        return float(self.scores.max() if self.selection == "highest" else self.scores.min())

    @property
    def chances(self) -> Floats | None:
        """Each arm's probability of being pulled in this round, where the rule declares it."""
        if self.scores is None:
            return None
        if self.selection == "weighted" and self.explored is None:
            return self.scores / self.scores.sum()
        if self.epsilon is None:
            return None

        if self.selection == "weighted":
            weights = self.scores
        elif self.winning_score is not None:
            winners = np.flatnonzero(self.scores == self.winning_score)
            weights = np.zeros(len(self.scores))
            weights[winners if self.ties == "random" else winners[0]] = 1
        else:
            return None
        return self.epsilon / len(weights) + (1 - self.epsilon) * weights / weights.sum()


@dataclass(frozen=True)
class Trace:
    means: Floats  # in the last round that was traced
    steps: list[Step]

    @property
    def gaps(self) -> Floats:
        return self.means.max() - self.means

    @property
    def rounds(self) -> Ints:
        return np.array([step.t for step in self.steps])

    @property
    def pulls(self) -> Floats:
        """(steps, arms) pulls up to and including each traced round."""
        return np.array([step.pulls + (np.arange(len(self.means)) == step.arm) for step in self.steps])

    @property
    def regret(self) -> Floats:
        """(steps,) pseudo-regret up to and including each traced round."""
        return np.array([step.regret for step in self.steps])


def trace(
    bandit: Bandit,
    policy: Policy,
    horizon: int,
    runs: int = 1,
    seed: int = 0,
    *,
    run: int = 0,
    steps: Iterable[int] | None = None,
    progress: Progress | None = None,
) -> Trace:
    """Row `run` of what `simulate` plays with the same arguments, at every round or at the given ones."""
    match = Match(bandit, [policy], horizon, runs, seed)
    run = checked("run", Number("run", 0, match.runs - 1, whole=True), run)
    rounds = recorded_rounds(range(1, match.horizon + 1) if steps is None else steps, match.horizon)
    wanted, last = set(rounds.tolist()), int(rounds[-1])
    seen = match.player.seen
    report_every = block_rounds(match.runs)

    # These posteriors follow from the counts alone, so one call after play serves every step.
    believes_counts = type(policy).posterior in (Thompson.posterior, BayesGreedy.posterior)
    history = Evidence(bandit, len(rounds), match.horizon)  # It has a row for each step, in place of each run.
    lines = zip(history.pulls, history.totals, history.estimates, strict=True)

    traced = []
    regret = 0.0
    for choice, rewards, truth in match.rounds(last):
        t, arm, reward = seen.t, choice.arms.item(run), rewards.item(run)
        regret += truth.cell_gaps.item(run * seen.arms + arm)
        if t in wanted:
            pulls, totals, estimates = next(lines)
            pulls[...], totals[...], estimates[...] = seen.pulls[run], seen.totals[run], seen.estimates[run]
            scores = None if choice.scores is None else choice.scores[run].copy()
            explored = None if choice.explored is None else bool(choice.explored[run])
            step = Step(t, pulls, totals, estimates, scores, choice.selection, explored, arm, reward, regret)
            step.ties, step.epsilon = choice.ties, choice.epsilon
            if not believes_counts and choice.selection != "in turn":
                belief = policy.posterior(seen)
                step.posterior = None if belief is None else of_one_run(belief, run, seen.pulls.shape)
            traced.append(step)
        if progress and t % report_every == 0:
            progress(t / last)
    if believes_counts:
        _add_posteriors(traced, policy, history)
    return Trace(match.machines.truth.means[run].copy(), traced)


def _add_posteriors(steps: list[Step], policy: Policy, history: Evidence) -> None:
    opening = sum(step.selection == "in turn" for step in steps)
    belief = policy.posterior(history.part(slice(opening, len(steps))))
    assert isinstance(belief, Beta | Normal)
    rows: Iterable[Posterior] = belief.rows()
    for step, row in zip(steps[opening:], rows, strict=True):
        step.posterior = row
