from ipaddress import ip_network

import ifaddr
import pytest

from lobby.web.address import Address, client_address, lan_address, share_address


def with_adapters(monkeypatch, **addresses):
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize(
    ("listen", "lan", "host", "url", "reach"),
    [
        ("127.0.0.1", False, "localhost:8000", "http://localhost:8000", "computer"),
        ("127.0.0.1", False, "laptop:8000", "http://laptop:8000", "computer"),
        ("0.0.0.0", True, "localhost:8000", "http://192.168.1.7:8000", "network"),
        ("0.0.0.0", True, "[::1]:8000", "http://192.168.1.7:8000", "network"),
        ("0.0.0.0", True, "10.0.0.2:8000", "http://10.0.0.2:8000", "network"),
        ("0.0.0.0", True, "laptop.local:8000", "http://laptop.local:8000", "network"),
        ("0.0.0.0", False, "localhost:9000", "http://localhost:9000", "computer"),  # a container
        ("10.0.0.2", False, "10.0.0.2:8000", "http://10.0.0.2:8000", "network"),
    ],
)
def test_the_link_is_one_that_others_can_open(
    rf, settings, monkeypatch, listen, lan, host, url, reach
):
    with_adapters(monkeypatch, wlan0="192.168.1.7")
    settings.LISTEN_HOST, settings.LAN = listen, lan
    assert share_address(rf.get("/", HTTP_HOST=host, SERVER_PORT="8000")) == Address(url, reach)


@pytest.mark.parametrize(
    ("url", "reach"), [("https://dice.example.org", "anyone"), ("http://10.0.0.2", "network")]
)
def test_a_public_address_wins(rf, settings, url, reach):
    settings.PUBLIC_URL = url
    assert share_address(rf.get("/", HTTP_HOST="localhost")) == Address(url, reach)


def test_the_wifi_is_preferred_to_virtual_adapters(monkeypatch):
    with_adapters(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", wlan0="10.1.2.3")
    assert lan_address() == "10.1.2.3"
    with_adapters(monkeypatch, lo="127.0.0.1")
    assert lan_address() is None


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("203.0.113.9", "198.51.100.1", "203.0.113.9"),
        ("10.0.0.1", "198.51.100.1", "198.51.100.1"),
        ("10.0.0.1", "192.0.2.66, 198.51.100.1, 10.0.0.2", "198.51.100.1"),
        ("::ffff:10.0.0.1", "2001:db8::1", "2001:db8::1"),
        ("10.0.0.1", "nonsense", "10.0.0.1"),
        ("10.0.0.1", "", "10.0.0.1"),
    ],
)
def test_only_a_trusted_proxy_can_say_who_is_asking(rf, settings, peer, forwarded, client):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    assert client_address(rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)) == client
