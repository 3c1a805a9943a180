"""This computer's addresses."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address

import ifaddr

# Adapters that lead to containers, virtual machines and VPNs, where no phone is.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|ppp|ipsec|lxc|lxd|cni|podman)"
    r"|virtual|vmware|vpn|tailscale|zerotier|wireguard|wintun|anyconnect|pangp|hamachi|wsl",
    re.IGNORECASE,
)


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host.removeprefix("::ffff:"))  # as a server that listens on :: sees IPv4
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def lan_addresses() -> list[str]:
    """Return the addresses at which other devices might reach this computer, the likeliest first."""
    return ranked(
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def ranked(adapters: Iterable[tuple[str, str]]) -> list[str]:
    """Orders (adapter name, IPv4 address) pairs: real adapters first, then the ranges that routers use."""

    def doubts(adapter: tuple[str, str]) -> tuple[bool, ...]:
        name, text = adapter
        address = IPv4Address(text)
        return address.is_link_local, bool(_VIRTUAL.search(name)), not address.is_private

    return [address for _, address in sorted(adapters, key=doubts) if not is_loopback(address)]
