"""No socket is opened here: the system's answer is a mock."""

from unittest.mock import MagicMock

import pytest

from bandit_ui.hosting import address, config


@pytest.fixture
def probe(monkeypatch):
    sockets = MagicMock()
    monkeypatch.setattr(address, "socket", sockets)
    probe = sockets.socket.return_value.__enter__.return_value
    probe.getsockname.return_value = ("198.51.100.7", 40000)
    return probe


@pytest.fixture
def options(monkeypatch, probe):
    options = {"server.address": None, "server.port": 8502, "server.baseUrlPath": "", "server.sslCertFile": None}
    monkeypatch.setattr(address.st, "get_option", options.__getitem__)
    return options


@pytest.mark.parametrize(
    ("listening_on", "seen", "shared"),
    [
        (None, "http://localhost:8501", "http://198.51.100.7:8501"),
        ("0.0.0.0", "http://127.0.0.1:8600/bandits", "http://198.51.100.7:8600/bandits"),
        ("::", "https://[::1]/bandits", "https://198.51.100.7/bandits"),
        ("2001:db8::5", "http://localhost:8501", "http://[2001:db8::5]:8501"),
        ("127.0.0.1", "http://localhost:8501", "http://localhost:8501"),
        ("localhost", "http://localhost:8501", "http://localhost:8501"),
        ("::1", "http://localhost:8501", "http://localhost:8501"),
        (None, "https://example.edu/bandits", "https://example.edu/bandits"),
    ],
)
def test_a_link_made_at_localhost_leads_to_the_network_address(options, listening_on, seen, shared):
    options["server.address"] = listening_on
    assert address.reachable_root(seen) == shared


def test_without_a_network_the_address_stays(options, probe):
    probe.connect.side_effect = OSError("Network is unreachable")
    assert address.reachable_root("http://localhost:8501") == "http://localhost:8501"


def test_finding_the_address_sends_nothing(options, probe):
    address.reachable_root("http://localhost:8501")
    assert [name for name, *_ in probe.method_calls] == ["connect", "getsockname"]
    address.socket.socket.assert_called_once_with(address.socket.AF_INET, address.socket.SOCK_DGRAM)


def test_the_public_address_comes_first(options, monkeypatch):
    monkeypatch.setattr(config, "PUBLIC_URL", "https://example.edu/bandits")
    assert address.reachable_root("http://localhost:8501") == "https://example.edu/bandits"


def test_the_browser_at_the_desk_goes_to_localhost(options):
    assert address.own_root() == "http://localhost:8502"
    options |= {"server.baseUrlPath": "/bandits/", "server.sslCertFile": "cert.pem"}
    assert address.own_root() == "https://localhost:8502/bandits"
