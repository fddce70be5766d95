"""Addresses: the one that others should open, and the one that a request came from."""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Literal
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

Reach = Literal["computer", "network", "anyone"]

# Adapters of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
VIRTUAL_ADAPTERS = (
    *("br-", "bridge", "docker", "hyper-v", "tailscale", "tap", "tun", "utun"),
    *("vbox", "veth", "virbr", "virtualbox", "vmnet", "vmware", "wg", "wireguard"),
)


@dataclass(frozen=True)
class Address:
    url: str  # with no slash at the end
    reach: Reach  # who can open it


def share_address(request: HttpRequest) -> Address:
    """Where links for other people should point."""
    if settings.PUBLIC_URL:
        host = urlsplit(settings.PUBLIC_URL).hostname or ""
        return Address(settings.PUBLIC_URL, _reach(host, of_a_name="anyone"))
    url = f"{request.scheme}://{request.get_host()}"
    if _reach(settings.LISTEN_HOST, of_a_name="network") == "computer" and not listens_widely():
        return Address(url, "computer")
    reach = _reach(split_domain_port(request.get_host())[0], of_a_name="network")
    if reach == "computer" and settings.LAN and (lan := lan_address()):
        return Address(f"http://{lan}:{request.get_port()}", "network")
    return Address(url, reach)


def listens_widely() -> bool:
    """Whether the server listens on all of this computer's interfaces."""
    address = numeric(settings.LISTEN_HOST)
    return address is not None and address.is_unspecified


def lan_address() -> str | None:
    """This computer's address on the local network, found without sending a packet."""
    candidates = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), not address.is_private, address)
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not address.is_loopback and not address.is_link_local
    ]
    return str(min(candidates, key=lambda each: each[:2])[2]) if candidates else None


def client_address(request: HttpRequest) -> str:
    """The nearest address that is not a trusted proxy's. Anything further off could be made up."""
    client = numeric(request.META.get("REMOTE_ADDR", ""))
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    while client and forwarded and any(client in proxy for proxy in settings.TRUSTED_PROXIES):
        earlier = numeric(forwarded.pop().strip())
        if earlier is None:
            break
        client = earlier
    return str(client or "")


def numeric(host: str) -> IPv4Address | IPv6Address | None:
    """The host as an address, or None if it is a name."""
    try:
        address = ip_address(host.strip("[]").partition("%")[0])
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def is_localhost(name: str) -> bool:
    return name == "localhost" or name.endswith(".localhost")


def _reach(host: str, of_a_name: Reach) -> Reach:
    address = numeric(host)
    if address is None:
        return "computer" if is_localhost(host) else of_a_name
    if address.is_loopback or address.is_unspecified:
        return "computer"
    return "anyone" if address.is_global else "network"
