"""What every policy declares. The dashboard and the shared tests know policies only through this."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from ..arrays import Floats
from ..dice import Choice, Dice
from ..evidence import Evidence
from ..parameters import Option, ParameterType, checked, declared

TIES = Option(
    "Ties",
    {"random": "at random", "first": "first arm"},
    help="How to choose among equal scores: uniformly and afresh each round, or the lowest index.",
)


@dataclass(frozen=True)
class Policy(ABC):
    """A rule for choosing arms. Its fields are its parameters; what it learns lives in `Evidence`."""

    name: ClassVar[str]  # in links and parse_policy
    label: ClassVar[str]  # on charts
    formula: ClassVar[str]  # LaTeX
    headline: ClassVar[str | None] = None  # the parameter that labels show and the sidebar leads with
    score_name: ClassVar[str] = "score"  # what explanations call the numbers that it compares
    adds_bonus: ClassVar[bool] = False  # whether a score is the estimate plus or minus a margin
    bernoulli_only: ClassVar[str | None] = None  # why it cannot play Gaussian arms, if it cannot
    gaussian_formula: ClassVar[str | None] = None  # where Gaussian arms call for another model...
    gaussian_model: ClassVar[str | None] = None  # ...and that model in words
    cost: ClassVar[float] = 5.0  # its time per arm and run against greedy's, for the dashboard's work budget

    def __post_init__(self) -> None:
        for name, kind in self.parameters().items():
            object.__setattr__(self, name, checked(name, kind, getattr(self, name)))

    @abstractmethod
    def choose(self, seen: Evidence, dice: Dice) -> Choice:
        """The rule: one arm for each run."""

    def opening_pulls(self, seen: Evidence) -> int:
        """How often each arm is pulled, in turn, before the rule takes over."""
        return 1

    def prepare(self, seen: Evidence) -> None:  # noqa: B027
        """Set up any memory before round 1."""

    def learn(self, seen: Evidence, choice: Choice, rewards: Floats) -> None:  # noqa: B027
        """Update that memory. Pulls, totals and estimates already include this round."""

    def posterior(self, seen: Evidence) -> Any:
        """Its belief about each mean as a frozen SciPy distribution, if it keeps one."""
        return None

    @property
    def uses_horizon(self) -> bool:
        """Whether it plays differently when told of a longer horizon."""
        return False

    @property
    def remark(self) -> str | None:
        """Something to say beside its control, at these parameters."""
        return None

    def refusal(self, family: str) -> str | None:
        """Why it cannot play this reward family, or None if it can."""
        if self.bernoulli_only and family != "bernoulli":
            return f"{self.label} needs Bernoulli arms: {self.bernoulli_only}"
        return None

    def changed(self, **values: Any) -> Self:
        """The same policy with other values for some parameters."""
        return replace(self, **values)

    @classmethod
    def parameters(cls) -> dict[str, ParameterType]:
        return declared(cls)

    def __str__(self) -> str:
        """The text form, with every parameter written out."""
        values = ",".join(f"{key}={kind.write(getattr(self, key))}" for key, kind in self.parameters().items())
        return f"{self.name}:{values}" if values else self.name
