"""The theorems and the proof, against formulas written out by hand and runs counted up in plain Python."""

import re
from dataclasses import replace
from math import exp, inf, log, pi, sqrt
from statistics import mean

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from bandit_engine import Bernoulli, Gaussian, parse_policy
from bandit_engine.coverage import running_errors
from bandit_ui.topics.guarantees.jobs import GoodEvent
from bandit_ui.views.blocks import Notice, Text
from bandit_ui.views.charts import Chart
from bandit_ui.views.colours import ACCENT, APART, distance
from bandit_ui.views.words import figure, percent
from tests.views.building import chart_of, controls_of, line_of, moved, said, settings_at, table_of, view_at, view_of
from tests.views.scripts import printed_by
from tests.views.truth import AWKWARD, runs_of

ARMS = {"usual": "means=0.2,0.9,0.45,0.5&horizon=300&runs=4", **AWKWARD}
del ARMS["drawn means"]  # this page has no spread
on_any_arms = pytest.mark.parametrize("arms", ARMS.values(), ids=ARMS)
UNEQUAL = {name: arms for name, arms in ARMS.items() if name != "all equal"}
on_unequal_arms = pytest.mark.parametrize("arms", UNEQUAL.values(), ids=UNEQUAL)
FOUR = "policy=ucb:c=3&policy=ucb-delta:delta=auto&policy=epsilon-greedy:epsilon=0.2&policy=greedy"
LABELS = ["UCB c=3", "UCB(δ) auto", "ε-greedy 0.2", "greedy"]
PROOF = "/guarantees?view=proof"
AUTO = parse_policy("ucb-delta:delta=auto")


def gaps_of(settings):
    return [max(settings.means) - mu for mu in settings.means]


def mean_regret(settings, policy, t=None):
    return mean(run.regret(t) for run in runs_of(settings, policy))


def mean_pulls(settings):
    return [mean(run.arms.count(arm) for run in runs_of(settings, AUTO)) for arm in range(len(settings.means))]


def divergence(settings, mu):
    best = max(settings.means)
    if settings.rewards == "gaussian":
        return (best - mu) ** 2 / 2 / settings.sigma**2
    return stats.entropy([mu, 1 - mu], [best, 1 - best])


def terms_of(settings):
    return [
        gap / divergence(settings, mu) if gap else 0 for mu, gap in zip(settings.means, gaps_of(settings), strict=True)
    ]


def at_every_stop(settings, key):
    slider = controls_of(settings)[key]
    return [moved(settings, slider, stop) for stop in slider.type.stops]


@on_any_arms
def test_each_curve_and_each_bound(arms):
    settings = settings_at(f"/guarantees?{FOUR}&{arms}")
    view, gaps, count = view_of(settings), [gap for gap in gaps_of(settings) if gap], len(settings.means)
    formulas = {
        "Auer's bound for UCB c=3": lambda t: sum(12 * log(t) / gap + (1 + pi**2 / 3) * gap for gap in gaps),
        "Theorem 7.1 for UCB(δ) auto": lambda t: sum(16 * log(t) / gap + 3 * gap for gap in gaps),
        "Theorem 7.2 for UCB(δ) auto": lambda t: 8 * sqrt(count * t * log(t)) + 3 * sum(gaps),
        "Fixed-ε floor for ε-greedy 0.2": lambda t: 0.2 * sum(gaps) / count * max(0, t - count),
        "Lai–Robbins limit": lambda t: sum(terms_of(settings)) * log(t),
    }
    if settings.rewards == "gaussian":
        del formulas["Auer's bound for UCB c=3"]
    chart, regrets = chart_of(view), {}
    assert {line.label for line in chart.lines} == {*formulas, *LABELS, ""}
    for label, formula in formulas.items():
        line = line_of(chart, label)
        assert line.y == approx([formula(t) for t in line.x])
        assert line.x[-1] == settings.horizon and (len(line.x) == 1 or not label.startswith("Theorem"))
    for label, policy in zip(LABELS, settings.policies, strict=True):
        line, regrets[label] = line_of(chart, label), mean_regret(settings, policy)
        assert line.y == approx([mean_regret(settings, policy, t) for t in line.x])
    table = table_of(view, "Regret at the horizon beside each bound")
    assert table["simulated"] == approx([regrets[label] for label in table["policy"]])
    for label, name, bound in zip(table["policy"], table["theorem"], table["bound"], strict=True):
        formula = formulas.get(f"{name} for {label}", formulas.get(name))
        assert bound == (approx(formula(settings.horizon)) if formula else None)
    assert printed_by(view) == approx(list(regrets.values()))


def test_the_sentence_at_every_stop_of_c():
    for settings in at_every_stop(
        settings_at("/guarantees?policy=ucb&means=0.1,0.9&horizon=300&runs=2"), "headline:0:1:ucb"
    ):
        c, text = settings.policies[0].c, said(view_of(settings))
        assert ("No policy here meets" in text) == ("Lower UCB's c" not in text) == (c < 2)
        if c >= 2:
            regret, bound = mean_regret(settings, settings.policies[0]), 5 * c * log(300) + 0.8 * (1 + pi**2 / 3)
            assert (
                f"of {figure(regret)}. Auer's bound allows {figure(bound)}, which is {figure(bound / regret)}" in text
            )
            assert ("it says nothing" in text) == (bound > 240)


def test_a_floor_alone_and_a_floor_of_zero():
    link = "/guarantees?means=0.1,0.9&horizon=102&runs=2&policy=epsilon-greedy:epsilon="
    assert "random pulls alone are expected to cost 20." in said(view_at(f"{link}0.5"))
    assert "off this log axis: Fixed-ε floor for ε-greedy 0." in said(view_at(f"{link}0"))


@pytest.mark.parametrize("pair", ["ucb:c=2&policy=ucb:c=4", "epsilon-greedy&policy=epsilon-greedy:epsilon=0.3"])
def test_bounds_of_two_policies_of_one_kind_can_be_told_apart(pair):
    chart = chart_of(view_at(f"/guarantees?horizon=50&runs=2&policy={pair}"))
    one, other = (line for line in chart.lines if " for " in line.label)
    assert distance(one.colour, other.colour) >= APART
    for bound in one, other:
        assert bound.colour == line_of(chart, bound.label.partition(" for ")[2]).colour


@on_any_arms
def test_the_constant_arm_by_arm(arms):
    settings = settings_at(f"/guarantees?view=constant&{FOUR}&{arms}")
    view, terms = view_of(settings), terms_of(settings)
    table = table_of(view, "Each arm's part")
    assert table["term"] == approx(terms) and table["gap"] == approx(gaps_of(settings))
    assert table["divergence"] == approx([divergence(settings, mu) for mu in settings.means])
    regrets = [mean_regret(settings, policy) for policy in settings.policies]
    beside = table_of(view, "The policies beside the constant")
    assert beside["regret"] == approx(regrets)
    assert settings.horizon == 1 or beside["ratio"] == approx([regret / log(settings.horizon) for regret in regrets])
    if any(terms):
        assert chart_of(view).rows[0].values == approx(terms)
        assert table["share"] == approx([100 * term / sum(terms) for term in terms])
        assert f"**{sum(terms):.3f}**" in said(view)
        assert f"the product is {figure(sum(terms) * log(settings.horizon))}." in said(view)


def test_only_a_policy_that_the_limit_covers_is_named_as_below_it():
    view = view_at("/guarantees?view=constant&horizon=2000&policy=ucb:c=0.2&policy=thompson&policy=ucb")
    assert "**8.449**" in said(view) and "below it for Thompson." in said(view)
    assert table_of(view, "The policies beside the constant")["covered"] == ["not claimed", "yes", "yes"]


def test_a_best_mean_of_1_has_infinite_divergence():
    view = view_at("/guarantees?view=constant&means=1,0.5&horizon=50")
    assert "the divergence is infinite" in said(view) and "closer" not in said(view) and not view.every(Chart)
    assert table_of(view, "Each arm's part")["divergence"] == [0, inf]
    assert "the divergence is infinite" in said(view_at("/guarantees?means=1,0.5&horizon=50"))
    assert "infinite" not in said(view_at("/guarantees?view=constant&rewards=gaussian&means=1,0.5&horizon=50"))


def test_the_proof_states_its_theorem_and_defines_each_symbol_first():
    views = [view_at(f"{PROOF}&horizon=50&step={step}") for step in "12345"]
    theorem = views[0].blocks[0]
    assert theorem.text.startswith("**Theorem.**") and all(theorem in view.every(Text) for view in views)
    text = " ".join(said(view) for view in views)
    definitions = {
        "K": "$K$ arms", "T": "$T$ rounds", r"\Delta_a": r"*gap* $\Delta_a$", "N_a": "gets $N_a$ pulls",
        r"\theta": r"a threshold $\theta$", "radius": "*radius*", "index": "*index*", "good event": "good event:**",
    }  # fmt: skip
    for symbol, definition in definitions.items():
        assert re.search(rf"(?<!\w){re.escape(symbol)}(?!\w)", text).start() == text.index(
            definition
        ) + definition.index(symbol)


@on_unequal_arms
def test_step_1_counts_pulls_times_gaps(arms):
    settings = settings_at(f"{PROOF}&{arms}")
    view, regret = view_of(settings), mean_regret(settings, AUTO)
    costs = [pulls * gap for pulls, gap in zip(mean_pulls(settings), gaps_of(settings), strict=True)]
    assert chart_of(view).rows[0].values == approx(costs)
    assert f"add up to **{figure(regret)}**" in said(view) and printed_by(view) == approx([regret])


def chance_of_straying(mu, side, delta, horizon):
    """Exactly, for a coin: that its average is ever a radius too high (side 1) or too low (side −1)."""
    alive = {0: 1.0}
    for n in range(1, horizon + 1):
        after = {k: alive.get(k, 0) * (1 - mu) + alive.get(k - 1, 0) * mu for k in range(n + 1)}
        alive = {k: p for k, p in after.items() if side * (k / n - mu) < sqrt(2 * log(1 / delta) / n)}
    return 1 - sum(alive.values())


def test_each_side_of_the_good_event_fails_as_often_as_it_should():
    errors = GoodEvent(Bernoulli([0.1, 0.8]), 30, 20_000, 0).run(bool)
    for arm, mu in enumerate([0.1, 0.8]):
        for side, fails_from in (1, errors.too_high_from), (-1, errors.too_low_from):
            chance = chance_of_straying(mu, side, 0.8, 30)
            assert np.mean(fails_from[:, arm] <= 0.8) == approx(chance, abs=4 * sqrt(abs(chance) / 20_000) + 1e-9)


@pytest.mark.parametrize("delta", [0.5, 0.1, 0.01])
def test_one_condition_fails_with_chance_under_delta_on_the_noisiest_rewards(delta):
    failed = GoodEvent(Gaussian([0, 1]), 1, 20_000, 0).run(bool).too_low_from <= delta
    chance = stats.norm.sf(sqrt(2 * log(1 / delta)))
    assert chance < delta and failed.mean() == approx(chance, abs=4 * sqrt(chance / 40_000))


def test_step_2_at_every_stop_of_delta():
    start = settings_at(f"{PROOF}&step=2&means=0.02,0.3,0.95&horizon=40")
    blocks = running_errors(start.bandit, np.tile(start.means, 200), 40, 0)
    worst = np.concatenate([n * errors**2 for n, errors in blocks]).max(axis=0).reshape(200, -1).max(axis=1)
    both_sides = np.exp(-worst / 2)  # the smallest δ whose radius some arm reaches, above or below
    for settings in at_every_stop(start, "delta"):
        view, delta = view_of(settings), settings.delta
        funnel, against_delta = view.every(Chart)
        chance = 1 - (1 - chance_of_straying(0.95, -1, delta, 40)) * (1 - chance_of_straying(0.3, 1, delta, 40))
        simulated, union = line_of(against_delta, "simulated"), line_of(against_delta, "union bound")
        (failed,) = simulated.y[simulated.x == delta]
        assert stats.binomtest(round(200 * failed), 200, max(chance, 0)).pvalue > 1e-4
        assert f"a2 fails in **{percent(failed)}** of 200 runs. The bound is {figure(80 * delta)}" in said(view)
        assert ("says nothing" in said(view)) == (80 * delta >= 1)
        assert f"here it fails in {percent(np.mean(both_sides <= delta))} of" in said(view)
        assert union.y == approx(np.minimum(1, 80 * union.x)) and list(against_delta.marks.values()) == [delta]
        for label, side in ("a radius too high", 1), ("a radius too low", -1):
            edge = line_of(funnel, label)
            assert edge.y == approx([side * sqrt(2 * log(1 / delta) / n) for n in edge.x])


def test_only_straying_to_the_harmful_side_is_pink():
    seen = set()
    for seed in range(12):
        chart = chart_of(view_at(f"{PROOF}&step=2&rewards=gaussian&means=0,1&horizon=12&delta=0.5&seed={seed}"))
        for line, harmful in zip(chart.lines[:2], (1, -1), strict=True):
            in_radii = harmful * line.y / np.sqrt(2 * log(2) / line.x)
            assert (line.colour == ACCENT) == (in_radii.max() >= 1)
            seen.add((in_radii.max() >= 1, in_radii.min() <= -1))
    assert {(True, False), (False, True)} <= seen


def first_n_under(gap, delta):
    n = 1
    while 2 * sqrt(2 * log(1 / delta) / n) >= gap:
        n += 1
    return n


@on_any_arms
def test_step_3_is_a_picture_of_these_arms(arms):
    for settings in at_every_stop(settings_at(f"{PROOF}&step=3&gap=0.25&{arms}"), "delta"):
        view, delta = view_of(settings), settings.delta
        chart, worse = chart_of(view), sorted((gap, arm + 1) for arm, gap in enumerate(gaps_of(settings)) if gap)
        radii, stops = line_of(chart, "two radii"), [first_n_under(gap, delta) for gap, _ in worse]
        assert radii.y == approx([2 * sqrt(2 * log(1 / delta) / n) for n in radii.x])
        assert [line.x[0] for line in chart.lines if line.points] == stops and all(n < radii.x[-1] for n in stops)
        assert all(line_of(chart, f"gap of a{arm}").y == approx([gap, gap]) for gap, arm in worse)
        if worse:
            assert table_of(view, "Pulls on the good event")["pulls"] == stops
            assert f"a{worse[0][1]}, stops by pull **{stops[0]:,}**" in said(view)


def test_step_3_at_every_stop_of_the_gap():
    for settings in at_every_stop(settings_at(f"{PROOF}&step=3&delta=0.5"), "gap"):
        view, n = view_of(settings), first_n_under(settings.gap, 0.5)
        assert chart_of(view).marks == {f"n = {n:,}": n} and f"would stop by pull {n:,}." in said(view)


@on_unequal_arms
def test_step_4_sets_pulls_beside_their_bound(arms):
    settings = settings_at(f"{PROOF}&step=4&{arms}")
    view, horizon, gaps = view_of(settings), settings.horizon, gaps_of(settings)
    pulls = [count for count, gap in zip(mean_pulls(settings), gaps, strict=True) if gap]
    bounds = [16 * log(horizon) / gap**2 + 3 for gap in gaps if gap]
    chart, names = chart_of(view), [f"a{arm}" for arm, gap in enumerate(gaps, 1) if gap]
    allowed, used = chart.rows
    for name, count, bound in zip(names, pulls, bounds, strict=True):
        bar = chart.arm_names.index(name)
        assert (allowed.values[bar], used.values[bar]) == approx((min(bound, horizon), count))
        assert allowed.texts[bar] == (figure(bound) if bound <= horizon else "> T")
    assert f"allowance is {percent(max(np.divide(pulls, bounds)))}." in said(view)
    assert f"that bound is {figure(np.dot(bounds, [gap for gap in gaps if gap]))}." in said(view)
    assert printed_by(view) == approx(np.column_stack([pulls, bounds]).ravel())


@pytest.mark.parametrize("horizon", [10, 300, 10_000])
def test_steps_2_and_3_add_up_to_the_3_of_step_4(horizon):
    link = f"{PROOF}&means=0.1,0.8&horizon={horizon}&runs=1&delta={1 / horizon**2}"
    failure = float(re.search(r"The bound is ([\d.]+)\.", said(view_at(f"{link}&step=2")))[1])
    (on_good_event,) = table_of(view_at(f"{link}&step=3"), "Pulls on the good event")["pulls"]
    (bound,) = table_of(view_at(f"{link}&step=4"), "Pulls beside their bound")["bound"]
    assert horizon * failure == approx(2, abs=0.01) and bound - 1 < on_good_event + 2 <= bound


@on_any_arms
def test_step_5_is_a_picture_of_these_arms(arms):
    for settings in at_every_stop(settings_at(f"{PROOF}&step=5&{arms}"), "gap"):
        view, t, k, gaps = view_of(settings), settings.horizon, len(settings.means), gaps_of(settings)
        chart, theta = chart_of(view), settings.gap
        total, own = line_of(chart, "the sum: any arms"), line_of(chart, "these arms")
        assert line_of(chart, "small gaps: Tθ").y == approx(t * total.x)
        assert line_of(chart, "large gaps: 16K ln T/θ").y == approx(16 * k * log(t) / total.x)
        assert total.y == approx(t * total.x + 16 * k * log(t) / total.x + 3 * sum(gaps))
        large = [sum(16 * log(t) / gap + 3 * gap for gap in gaps if gap > x + 1e-13) for x in own.x]
        assert own.y == approx(t * own.x + large) and list(chart.marks.values()) == [theta]
        assert t == 1 or min(total.y) == approx(8 * sqrt(k * t * log(t)) + 3 * sum(gaps))
        assert f"the sum is {figure(np.interp(theta, total.x, total.y))}." in said(view)
        assert f"brings it to {figure(np.interp(theta, own.x, own.y))}." in said(view)


def test_step_5_shows_where_its_number_comes_from():
    assert "8 × 678.61 + 3 × 1.03, or about **5,432.0**, at θ = 0.271." in said(view_at(f"{PROOF}&step=5"))


def test_each_step_shows_only_its_own_controls():
    expected = ["horizon runs seed", "delta horizon seed", "delta gap", "horizon runs seed", "gap horizon"]
    for step, keys in enumerate(expected, 1):
        controls = controls_of(settings_at(f"{PROOF}&step={step}&rewards=gaussian"))
        assert [key for key in controls if key in ("delta", "gap", "horizon", "runs", "seed", "spread")] == keys.split()


@pytest.mark.parametrize("step", "12345")
def test_the_proof_at_its_edges(step):
    start = settings_at(f"{PROOF}&step={step}&horizon=20&runs=2")
    noisy = replace(start, rewards="gaussian", sigma=2.0)
    assert "Lower σ" in view_of(noisy).every(Notice)[0].text and "horizon" not in controls_of(noisy)
    for means in (0, exp(-700)), (0.3, 0.1 + 0.2), tuple(arm / 100 for arm in range(100)):
        chart = chart_of(view_of(replace(start, means=means, delta=1e-18, gap=0.0001)))
        assert len(getattr(chart, "lines", ())) < 25


@pytest.mark.parametrize(
    ("step", "horizon", "says_nothing"), [(4, 1000, True), (4, 10_000, False), (5, 10_000, True), (5, 100_000, False)]
)
def test_the_proof_admits_when_its_bound_is_above_the_most_that_can_be_lost(step, horizon, says_nothing):
    # The worst of the five machines loses 0.42 a round. The bounds are 2,099, 2,798, 5,432 and 19,197.
    view = view_at(f"/guarantees?view=proof&step={step}&horizon={horizon}&runs=1")
    assert ("even the worst arm" in said(view)) == says_nothing


def test_the_limit_s_value_cannot_be_taken_for_ln_t():
    assert "At T = 100 the product is 38.9." in said(view_at("/guarantees?view=constant&horizon=100"))


def test_a_bound_for_every_round_is_not_said_to_speak_of_the_horizon_only():
    assert "horizon only." not in said(view_at("/guarantees?horizon=1")).split("R(T)")[0]
