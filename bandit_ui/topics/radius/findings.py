"""What every view says of the chosen t and n, and the table of conventions."""

from bandit_ui.experiments.published import COURSE_NOTES
from bandit_ui.settings.links import relative_link
from bandit_ui.topics.radius.conventions import CONVENTIONS
from bandit_ui.topics.radius.settings import Radius
from bandit_ui.views.blocks import Block, Caption, Fold, Text
from bandit_ui.views.tables import Column, Table
from bandit_ui.views.words import counted, decimals, exactly, figure, sentences

write_radius = decimals(4)


def convention_name(settings: Radius) -> str:
    """A constant δ's name holds its values, since its controls are not on show under other conventions."""
    if settings.c is None:
        return f"Constant δ = {exactly(settings.delta)}, σ = {exactly(settings.sigma)}, {settings.sides}-sided"
    return CONVENTIONS[settings.convention].name


def introduction(settings: Radius) -> Caption:
    if settings.c is None:
        formula = rf"\sqrt{{2\sigma^2 \ln({settings.side_count}/\delta) / n}}"
    else:
        formula = rf"\sqrt{{{_times(settings.c)}\ln(t) / n}}"
    return Caption(f"UCB adds the radius ${formula}$ to an arm's average. {convention_name(settings)}.")


def findings(settings: Radius, how_to_read: str, kept_note: str = "") -> list[Block]:
    return [
        Text(sentences(_radius_sentence(settings), _gap_sentence(settings))),
        Caption(sentences(how_to_read, kept_note or _prompt(settings))),
        _conventions_table(settings),
        _source_fold(),
    ]


def _radius_sentence(settings: Radius) -> str:
    t, n = settings.t, settings.n
    if settings.c is None:
        inside = rf"2 \times {_term(settings.sigma)}^2 \ln({settings.side_count} / {_term(settings.delta)})"
    else:
        inside = rf"{_times(settings.c)}\ln({_term(t)})"
    worked = rf"$\sqrt{{{inside} / {_term(n)}}}$ = **{write_radius(float(settings.radius(t, n)))}**"
    if n > t:
        return f"The formula gives {worked}, but {n:,} pulls by round {t:,} cannot occur."
    return f"With {counted(n, 'pull')} at round {t:,}, the radius is {worked}."


def _gap_sentence(settings: Radius) -> str:
    pulls = settings.pulls_needed()
    if pulls is None:
        return "At t = 1, δ is 1, so this radius promises nothing."
    needed = counted(pulls, "pull") if pulls < 1e12 else f"{figure(pulls)} pulls"
    ending = ", more than there have been rounds." if pulls > settings.t else "."
    return f"Twice the radius falls under a gap of {exactly(settings.gap)} at **{needed}**{ending}"


def _prompt(settings: Radius) -> str:
    shrinking = f"a fivefold n multiplies it by {settings.radius(100, 5) / settings.radius(100, 1):.3f}"
    if settings.c is None:
        return f"With a constant δ, t leaves the radius as it is; {shrinking}. Move n, then δ."
    widening = settings.radius(100_000, 1) / settings.radius(100, 1)
    return f"From t = 100, a thousandfold t widens the radius {widening:.2f} times; {shrinking}. Move n, then t."


def _conventions_table(settings: Radius) -> Table:
    t, n, each = settings.t, settings.n, settings.under_each_convention()
    columns = {
        "name": Column("Convention", map(convention_name, each)),
        "c": Column("c here", (other.c for other in each)),
        "radius": Column("Radius", (float(other.radius(t, n)) for other in each), write_radius),
        "pulls": Column("Pulls to separate the gap", (other.pulls_needed() for other in each)),
        "origin": Column("Where you meet it", (CONVENTIONS[other.convention].origin for other in each)),
    }
    note = (
        "δ is the chance that an average strays beyond its radius, at most. A gap is separated once twice the radius "
        "is under it. Here c stands inside the root, √(c ln t / n); Sutton and Barto put theirs outside."
    )
    return Table(f"Every convention at t = {t:,}, n = {n:,}", columns, note)


def _source_fold() -> Fold:
    race = relative_link("regret", {"policy": ["ucb:c=2", "ucb:c=4"]})
    remark = f"It proves its bound for c = 4, but its experiments run UCB1, which is c = 2. [Race the two]({race})."
    return Fold([Caption(f"Source: {COURSE_NOTES}."), Text(remark)], "Compare with the source")


def _times(c: float) -> str:
    return "" if c == 1 else f"{c:g} "


def _term(value: float) -> str:
    """A setting in LaTeX, in brackets if it could be misread beside a slash or a power."""
    text = exactly(value)
    return rf"(\text{{{text}}})" if "/" in text or "e" in text else rf"\text{{{text}}}"
