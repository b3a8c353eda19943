"""What views are checked against: each run's pulls and rewards, counted up in plain Python."""

import statistics
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from scipy import stats

from bandit_engine import trace

# Valid, and each has broken a picture somewhere.
AWKWARD = {
    "tied best": "means=0.7,0.3,0.7&horizon=60&runs=5",
    "all equal": "means=0.4,0.4,0.4&horizon=60&runs=5",
    "0 and 1": "means=0,1,0.5&horizon=60&runs=5",
    "Gaussian": "rewards=gaussian&means=-1,0.5,1.2&sigma=0.8&horizon=60&runs=5",
    "drawn means": "rewards=gaussian&means=-1,0.5,1.2&spread=1&horizon=60&runs=5",
    "one run": "means=0.3,0.6,0.5&horizon=60&runs=1",
    "T below K": "means=0.3,0.6,0.5&horizon=2&runs=4",
    "one round": "means=0.3,0.6,0.5&horizon=1&runs=2",
}


@dataclass
class Run:
    means: list
    arms: list
    rewards: list

    def gap(self, arm):
        return max(self.means) - self.means[arm]

    def regret(self, t=None):
        return sum(map(self.gap, self.arms[:t]))

    @property
    def last_tenth(self):
        return range(len(self.arms) * 9 // 10 + 1, len(self.arms) + 1)

    @property
    def settled(self):
        late = Counter(self.arms[t - 1] for t in self.last_tenth)
        return max(range(len(self.means)), key=late.__getitem__)

    @property
    def lost(self):
        return all(self.gap(self.arms[t - 1]) > 0 for t in self.last_tenth)

    def measure(self, name, t):
        best = [self.gap(arm) == 0 for arm in self.arms[:t]]
        return {
            "regret": self.regret(t),
            "rate": self.regret(t) / t,
            "rate-now": self.gap(self.arms[t - 1]),
            "best": sum(best) / t,
            "best-now": float(best[-1]),
            "reward": sum(self.rewards[:t]) / t,
            "reward-now": self.rewards[t - 1],
        }[name]


def runs_of(settings, policy):
    return _runs(settings.bandit, policy, settings.horizon, settings.runs, settings.seed)


@lru_cache(maxsize=200)
def _runs(bandit, policy, horizon, runs, seed):
    traces = [trace(bandit, policy, horizon, runs, seed, run=run) for run in range(runs)]
    return [Run(t.means.tolist(), [step.arm for step in t.steps], [step.reward for step in t.steps]) for t in traces]


def student_interval(values):
    margin = stats.t.ppf(0.975, len(values) - 1) * statistics.stdev(values) / len(values) ** 0.5
    return statistics.mean(values) - margin, statistics.mean(values) + margin
