import os
import subprocess
import sys

import pytest

from tests.harness import ROOT

SHOW = "from bandit_ui.hosting.config import *; print(BUDGET_SECONDS, CACHE_BYTES >> 20, WORK_BYTES >> 20, PUBLIC_URL)"


def settings(folder, secrets=None, **environment):
    if secrets is not None:
        (folder / ".streamlit").mkdir()
        (folder / ".streamlit/secrets.toml").write_text(secrets)
    environment = os.environ | {"PYTHONPATH": str(ROOT), "HOME": str(folder)} | environment
    done = subprocess.run([sys.executable, "-c", SHOW], cwd=folder, env=environment, capture_output=True, text=True)
    return done.stdout.split() or done.stderr.splitlines()[-1]


def test_settings_come_from_the_environment(tmp_path):
    assert settings(tmp_path, BANDIT_LAB_WORK_MB="512") == ["30.0", "96", "512"]


def test_a_secret_comes_before_the_environment(tmp_path):
    secrets = 'BANDIT_LAB_BUDGET_SECONDS = 5\nBANDIT_LAB_PUBLIC_URL = "https://example.edu/b/"'
    found = settings(tmp_path, secrets, BANDIT_LAB_BUDGET_SECONDS="7", BANDIT_LAB_CACHE_MB="10")
    assert found == ["5.0", "10", "256", "https://example.edu/b"]


@pytest.mark.parametrize(
    "secret",
    [
        "BANDIT_LAB_CACHE_MB = 0",
        'BANDIT_LAB_PUBLIC_URL = "example.edu"',
        *(f'BANDIT_LAB_DATABASE_URL = "{url}"' for url in ("classes.db", "sqlite://", "mysql://localhost/b")),
    ],
)
def test_a_bad_setting_is_named(tmp_path, secret):
    assert settings(tmp_path, secret).startswith(f"ValueError: {secret.split()[0]}")
