"""What a policy saw in each round of a window. The browser filters to one round, so stepping needs no server."""

from functools import cache

import altair as alt
import numpy as np
import pandas as pd

from bandit_engine import Bandit, Evidence, Policy, Trace
from bandit_ui.charts.theme import LABEL, Spec, by_colour_column, draw, finished, policy_colour, shade, source, ticks

ROUND_EVENT = "banditround"  # the window event by which the player says which round to show
_SHAPE_POINTS = 21


def rounds_frame(bandit: Bandit, policy: Policy, traced: Trace) -> pd.DataFrame:
    """A row for each round and arm."""
    steps, arms = traced.steps, bandit.arms
    seen = Evidence(bandit, len(steps), steps[-1].t)  # with a row for each round, where a policy has runs
    for name in "pulls", "totals", "estimates":
        getattr(seen, name)[:] = [getattr(step, name) for step in steps]
    scores = np.array([np.full(arms, np.nan) if step.scores is None else step.scores for step in steps])
    are_chances = np.array([[step.selection == "weighted"] for step in steps])
    # Before its first pull an arm has no estimate, unless the rule is comparing starting values.
    known = (seen.pulls > 0) | (scores == seen.estimates)
    columns = {
        "t": np.repeat(traced.rounds, arms),
        "arm": np.tile(np.arange(1, arms + 1), len(steps)),
        "pulled": np.eye(arms, dtype=bool)[[step.arm for step in steps]],
        "pulls": seen.pulls,
        "estimate": np.where(known, seen.estimates, np.nan),
        "score": np.where(are_chances | (scores == seen.estimates) & (not policy.adds_bonus), np.nan, scores),
        "chance": np.where(are_chances, scores, np.nan),
        **_posterior_shapes(policy, seen, np.isfinite(scores)),
    }
    return pd.DataFrame({name: np.ravel(values) for name, values in columns.items()})


def _posterior_shapes(policy: Policy, seen: Evidence, drawn: np.ndarray) -> dict[str, np.ndarray]:
    """Each posterior's range, and its outline as one text of widths, which Vega splits for the shown round."""
    seen.pulls = np.where(drawn, seen.pulls, 1)  # the opening rounds have no posterior yet
    if (posterior := policy.posterior(seen)) is None:
        return {}
    low, high = posterior.ppf(0.002), posterior.ppf(0.998)
    density = posterior.pdf(np.linspace(low, high, _SHAPE_POINTS).clip(low + 1e-9, high - 1e-9))
    widths = (99 * density / density.max(axis=0)).round().astype(int).reshape(_SHAPE_POINTS, -1).T
    shapes = np.array([" ".join(map(str, row)) for row in widths.tolist()])
    return {"low": np.where(drawn, low, np.nan), "high": np.where(drawn, high, np.nan), "shape": shapes}


def rounds_chart(frame: pd.DataFrame, policy: Policy, traced: Trace) -> None:
    arms = pd.DataFrame({"arm": np.arange(1, len(traced.means) + 1), "truth": traced.means})
    # The axis spans all that is still to come in the window, so it only ever closes in.
    heights = frame.filter(["estimate", "score", "low", "high"]).fillna(0).to_numpy().reshape(len(traced.steps), -1)
    low = np.minimum.accumulate(heights.min(axis=1)[::-1])[::-1].clip(max=min(0, *traced.means))
    high = np.maximum.accumulate(heights.max(axis=1)[::-1])[::-1].clip(min=max(0.01, *traced.means))
    room = pd.DataFrame({"t": traced.rounds, "low": low - 0.04 * (high - low), "high": high + 0.26 * (high - low)})
    frames = {"rounds": frame.assign(colour=policy_colour(policy)), "arms": arms, "room": room}
    spec = _spec(len(traced.means), policy.adds_bonus, "shape" in frame)
    draw(spec, frames, "Each arm's true mean, estimate and score in the round on show, and the arm pulled")


def legend(frame: pd.DataFrame, policy: Policy) -> str:
    parts = ["Dashed line: the true mean, hidden from the policy", "dot: the estimate", "n: pulls so far"]
    if "shape" in frame:
        parts.append("outline: the posterior")
    if frame["score"].notna().any():
        parts.append(f"diamond: the {policy.score_name}")
    if frame["chance"].notna().any():
        parts.append("%: the chance of being drawn")
    return "; ".join(parts) + "."


@cache
def _spec(arms: int, bonus: bool, posterior: bool) -> Spec:
    def across(field: str) -> alt.X:
        axis = alt.Axis(values=list(range(1, arms + 1)), labelExpr="'a' + datum.value", grid=False, labelOverlap=True)
        return alt.X(f"{field}:Q", title=None, axis=axis).scale(domain=[0.5, arms + 0.5], nice=False, zero=False)

    def up(field: str) -> alt.Y:
        return alt.Y(f"{field}:Q", title="Reward", axis=ticks(minExtent=44)).scale(nice=False)

    sides = {"left": "datum.arm - 0.45", "right": "datum.arm + 0.45"}
    now = source("rounds").transform_filter("datum.t == shown").transform_calculate(**sides)
    scored, colour = now.transform_filter("isFinite(datum.score) && isValid(datum.score)"), by_colour_column()
    roomy, size = (
        alt.ExprRef(f"width / {arms} > 26 ? 1 : 0"),
        alt.ExprRef(f"min(260, pow(width / {arms}, 2) / 3)"),
    )
    small = {
        "fontSize": alt.ExprRef("phone ? 10 : 15"),
        "color": shade("ink"),
        "baseline": "top",
        "opacity": roomy,
    }
    outline = (
        now.transform_filter("isValid(datum.low) && isFinite(datum.low)")
        .transform_calculate(widths="split(datum.shape, ' ')", i=f"sequence(0, {_SHAPE_POINTS})")
        .transform_flatten(["widths", "i"])
        .transform_calculate(
            y=f"datum.low + (datum.high - datum.low) * datum.i / {_SHAPE_POINTS - 1}",
            left="datum.arm - datum.widths / 260",
            right="datum.arm + datum.widths / 260",
        )
        .mark_area(orient="horizontal", opacity=0.35)
        .encode(across("left"), up("y"), colour, x2="right", detail="arm:N")
    )
    pulled = now.transform_filter("datum.pulled")
    chance = "isValid(datum.chance) && isFinite(datum.chance) ? format(datum.chance, '.0%') : ''"
    layers = [
        source("room").transform_filter("datum.t == shown").mark_rule(opacity=0).encode(up("low"), y2="high"),
        pulled.mark_rect(color=shade("accent"), opacity=0.16).encode(across("left"), x2="right"),
        pulled.mark_text(text="pulled", color=shade("accent"), y=-3, baseline="bottom", **LABEL)
        .encode(across("arm")),
        *([outline] if posterior else []),
        *([scored.mark_rule(strokeWidth=4).encode(across("arm"), up("estimate"), colour, y2="score")] if bonus else []),
        source("arms").transform_calculate(**sides)
        .mark_rule(color=shade("ink"), strokeWidth=2.5, strokeDash=[6, 3])
        .encode(across("left"), up("truth"), x2="right"),
        now.mark_circle(size=size, opacity=1).encode(across("arm"), up("estimate"), colour),
        scored.mark_point(shape="diamond", size=size, strokeWidth=3, opacity=1, fill=alt.ExprRef("background"))
        .encode(across("arm"), up("score"), colour),
        now.transform_calculate(text=f"['n=' + datum.pulls, {chance}]")
        .mark_text(y=3, **small).encode(across("arm"), text="text:N"),
    ]  # fmt: skip
    spec = finished(alt.layer(*layers), 330, top=26)
    follow_player = {"events": {"source": "window", "type": ROUND_EVENT}, "update": "event.detail"}
    spec["params"].append({"name": "shown", "value": 0, "on": [follow_player]})
    return spec
