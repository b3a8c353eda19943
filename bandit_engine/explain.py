"""Why this arm? One sentence for a traced round, built from the policy's declaration and its numbers."""

import numpy as np

from .policies import Policy
from .tracing import Step


def explain(policy: Policy, step: Step) -> str:
    paid = f"{step.reward:g}" if step.reward.is_integer() else f"{step.reward:.2f}"
    return f"Round {step.t:,}: {_reason(policy, step)}. It pays {paid}."


def _reason(policy: Policy, step: Step) -> str:
    arm = f"a{step.arm + 1}"
    if step.selection == "in turn":
        return f"{arm} is pulled because the opening rounds take every arm in turn"
    if step.selection == "kept":
        return f"{arm} is pulled because the policy has committed to it"
    if step.scores is None:
        return f"{arm} is pulled"
    if step.selection == "weighted":
        return f"{arm} is drawn, with a chance of {step.scores[step.arm]:.1%}"
    if step.explored:
        return (
            f"{arm} is drawn from all {len(step.scores)} arms because the coin says explore; its "
            f"{policy.score_name} is {step.scores[step.arm]:.3f}, and the highest is {step.scores.max():.3f}"
        )
    return _comparison(policy, step, step.scores) + ("" if step.explored is None else ", and the coin says exploit")


def _comparison(policy: Policy, step: Step, scores: np.ndarray) -> str:
    score = scores[step.arm]
    others = np.delete(np.arange(len(scores)), step.arm)
    rival = others[np.abs(scores[others] - score).argmin()]
    # Enough digits to show that the two differ, if they do.
    digits = next((d for d in range(3, 9) if f"{score:.{d}f}" != f"{scores[rival]:.{d}f}"), 3)
    working = f"{score:.{digits}f}"
    if policy.adds_bonus:
        estimate, pulls = step.estimates[step.arm], int(step.pulls[step.arm])
        working = (
            f"{estimate:.{digits}f} {'+' if score >= estimate else '−'} {abs(score - estimate):.{digits}f} "
            f"= {working} after {pulls:,} pull{'s' * (pulls != 1)}"
        )
    claim = f"the {step.selection} {policy.score_name}, {working}"
    if scores[rival] == score:
        tied = others[scores[others] == score]
        partners = " and ".join(f"a{a + 1}" for a in tied) if len(tied) < 3 else f"{len(tied)} other arms"
        return f"a{step.arm + 1} wins a tie with {partners} for {claim}"
    return f"a{step.arm + 1} has {claim}, against {scores[rival]:.{digits}f} for a{rival + 1}"
