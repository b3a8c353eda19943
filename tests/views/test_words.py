import pytest

from bandit_ui.experiments.labels import policy_labels
from bandit_ui.experiments.settings import policies
from bandit_ui.views.words import counted, decimals, exactly, figure, percent, telling_apart
from tests.views.building import said, table_of, view_at


@pytest.mark.parametrize(
    ("write", "value", "text"),
    [
        (figure, 0.012345, "0.0123"),
        (figure, 1234.56, "1,234.6"),
        (figure, -0.0, "0"),
        (figure, 2.5e-7, "2.50\u00a0×\u00a010⁻⁷"),
        (percent, 0.611, "61%"),
        (percent, 0.0042, "0.42%"),
        (percent, 2.5e-9, "2.50\u00a0×\u00a010⁻⁷%"),
        (percent, 0.99999, "99.99%"),
        (exactly, 1 / 6, "1/6"),
        (exactly, 0.1234567, "0.1234567"),
        (decimals(4), 0.00012, "0.00012"),
        (lambda count: counted(count, "look"), 1, "1 look"),
    ],
)
def test_numbers_for_people(write, value, text):
    assert write(value) == text


def test_a_label_shows_every_value_that_is_not_the_default():
    chosen = policies("epsilon-greedy:start=none", "ucb:ties=first", "thompson", "thompson:alpha=2", "moss", "moss")
    assert policy_labels(chosen) == [
        "ε-greedy 0.1 start=none",
        "UCB c=2 ties=first",
        "Thompson α=1",
        "Thompson α=2",
        "MOSS",
        "MOSS (2)",
    ]


@pytest.mark.parametrize(
    ("values", "write", "texts"),
    [
        ([0.3, 0.4], figure, ["0.3", "0.4"]),
        ([0.3, 0.1 + 0.2], figure, ["0.3", "0.3"]),
        ([0.9002, 0.9004], figure, ["0.9002", "0.9004"]),
        ([100_000, 100_000.4], figure, ["100,000.0", "100,000.4"]),
        ([0.851, 0.854], percent, ["85.1%", "85.4%"]),
    ],
)
def test_values_that_differ_read_differently(values, write, texts):
    assert list(map(telling_apart(values, write), values)) == texts


def test_views_write_enough_digits_to_show_a_difference():
    race = view_at("/regret?means=0.9,0.1&horizon=5000&policy=ucb:c=0.5&policy=kl-ucb&measure=reward")
    assert "is ahead of **UCB c=0.5**: mean reward per round 0.9005 against 0.9002." in said(race)
    arms = "rewards=gaussian&means=100000,100000.5,99999&horizon=200&runs=20"
    estimates = table_of(
        view_at(f"/trajectories?view=one&{arms}"), "Estimates against the truth, before the last round"
    )
    assert estimates.columns["mean"].texts == ["100,000.5", "100,000.0", "99,999.0"]
    sweep = table_of(view_at(f"/tuning?measure=reward&policy=ucb&{arms}&sweep=ucb:c=1.0,1000.0"), "The sweep")
    assert sweep["verdict"] == ["best", "worse"] and len(set(sweep.columns["score"].texts)) == 2
    tail = table_of(view_at("/concentration?rewards=gaussian&sigma=2&epsilon=0.0001"), "The chance and its bounds")
    assert tail["remark"][0] == "79,985 of 80,000 trials; 95% interval 0.9997 to 0.9999"
