"""Lines, sentences and tables that set simulated regret beside the theorems."""

from collections.abc import Sequence

import numpy as np

from bandit_engine import Bandit, Policy
from bandit_engine.arrays import Ints
from bandit_engine.guarantees import LAI_ROBBINS, guarantees_for
from bandit_ui.charts.lines import Line
from bandit_ui.charts.theme import policy_colour
from bandit_ui.experiments.labels import policy_labels
from bandit_ui.experiments.summary import Summary
from bandit_ui.lessons.curves import visible_points
from bandit_ui.lessons.race import Rows
from bandit_ui.views.words import figure


def bound_lines(bandit: Bandit, policies: Sequence[Policy], steps: Ints) -> list[Line]:
    rounds = steps[visible_points(steps, log=True, most=40)].astype(float)
    lines = {}
    for policy in policies:
        for guarantee in guarantees_for(bandit, policy):
            t = rounds[-1:] if guarantee.horizon_only else rounds
            regret = guarantee.regret(bandit, policy, t)
            colour = "ink" if guarantee is LAI_ROBBINS else policy_colour(policy)  # it is the same for every policy
            lines[guarantee.name, regret[-1]] = Line(guarantee.name, t, regret, colour, dash=2, width=2)
    return list(lines.values())


def bound_rows(bandit: Bandit, policies: Sequence[Policy], summaries: Sequence[Summary]) -> Rows:
    rows = []
    for label, policy, summary in zip(policy_labels(policies), policies, summaries, strict=True):
        at_horizon = np.array([float(summary.horizon)])
        found: list[tuple[str, str | None, float | None]] = [
            (g.name, g.side, g.regret(bandit, policy, at_horizon)[0]) for g in guarantees_for(bandit, policy)
        ]
        for name, side, value in found or [("none of these applies", None, None)]:
            rows.append(
                {
                    "Policy": label,
                    "Simulated": summary.regret.mean(),
                    "Result": name,
                    "Says": side,
                    "Value": value,
                }
            )
    return rows


def bound_sentence(rows: Rows) -> str:
    ceilings = [row for row in rows if row["Says"] == "at most"]
    if not ceilings:
        return "None of these policies meets the conditions of an upper bound on these arms."
    row = ceilings[0]
    looseness = f", {figure(row['Value'] / row['Simulated'])} times as much" if row["Simulated"] else ""
    return (
        f"**{row['Policy']}** has mean regret {figure(row['Simulated'])}. "
        f"{row['Result']} allows {figure(row['Value'])}{looseness}."
    )
