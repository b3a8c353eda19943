"""The page: its sidebar and its views."""

from bandit_ui.experiments.arm_controls import arm_controls, size_controls
from bandit_ui.experiments.policy_controls import policy_controls
from bandit_ui.topics.guarantees.bounds import bounds
from bandit_ui.topics.guarantees.constant import constant
from bandit_ui.topics.guarantees.proof.steps import proof, proof_jobs, proof_sidebar, step_selector
from bandit_ui.topics.guarantees.settings import Guarantees
from bandit_ui.views.blocks import Block
from bandit_ui.views.topic import Tab, Topic


def bounds_sidebar(settings: Guarantees) -> list[Block]:
    return [*policy_controls(settings), *size_controls(settings), *arm_controls(settings, spread=False)]


def constant_sidebar(settings: Guarantees) -> list[Block]:
    """The arms come first, since they alone decide the constant."""
    return [*arm_controls(settings, spread=False), *policy_controls(settings), *size_controls(settings)]


TOPIC = Topic(
    Guarantees,
    "What can be promised, and why?",
    {
        "bounds": Tab(bounds, bounds_sidebar, Guarantees.simulations_with_kept),
        "constant": Tab(constant, constant_sidebar, Guarantees.simulations),
        "proof": Tab(proof, proof_sidebar, proof_jobs, above=step_selector),
    },
)
