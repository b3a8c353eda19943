import pytest

from bandit_ui.experiments.labels import policy_labels
from bandit_ui.experiments.settings import policies
from bandit_ui.views.words import counted, decimals, exactly, figure, percent


@pytest.mark.parametrize(
    ("write", "value", "text"),
    [
        (figure, 0.012345, "0.0123"),
        (figure, 1234.56, "1,234.6"),
        (figure, -0.0, "0"),
        (figure, 2.5e-7, "2.50\u00a0×\u00a010⁻⁷"),
        (percent, 0.611, "61%"),
        (percent, 0.0042, "0.42%"),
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
