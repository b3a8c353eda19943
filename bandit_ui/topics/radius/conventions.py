"""The ways that texts write the radius."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Convention:
    name: str
    c: float | None  # in √(c ln t / n); without one, δ is constant
    origin: str


CONVENTIONS = {
    "sub-gaussian": Convention("1-sub-Gaussian, δ = 1/t²", 4, "Sutton and Barto's “c = 2”"),
    "ucb1": Convention("UCB1: Hoeffding, δ = 1/t⁴", 2, "Auer, Cesa-Bianchi and Fischer"),
    "hoeffding": Convention("Hoeffding, δ = 1/t²", 1, "Sutton and Barto's “c = 1”"),
    "constant": Convention("Constant δ, scale σ", None, "Lattimore and Szepesvári"),
}
