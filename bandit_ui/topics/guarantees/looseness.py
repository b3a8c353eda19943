"""A bound on regret can be true and still allow more than any policy could lose."""

from bandit_ui.topics.guarantees.settings import Guarantees


def too_loose_remark(bound: float, settings: Guarantees) -> str:
    if bound < settings.horizon * settings.bandit.gaps.max():
        return ""
    return "At this horizon it says nothing: even the worst arm, pulled every round, loses no more."
