"""Who sent a request, as far as its headers tell. Nothing here asks the database."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import parse_cookie


@dataclass(frozen=True)
class Client:
    address: str
    scheme: str
    # A hash of the token or the session, neither of which has been checked yet.
    credential: int | None

    @property
    def key(self) -> int | str:
        return self.address if self.credential is None else self.credential


def identify(peer: str, headers: Mapping[str, str]) -> Client:
    """`headers` are named as waitress names them, such as X_FORWARDED_FOR."""
    # Waitress speaks no TLS, so an https address means that a proxy in front of it does.
    scheme = "https" if settings.SECURE_SSL_REDIRECT else "http"
    address = _parse(peer)
    if address and any(address in network for network in settings.PROXIES):
        # The proxy adds the last entry. Any before it are the client's own invention.
        address = _parse(headers.get("X_FORWARDED_FOR", "").rpartition(",")[2].strip()[:64]) or address
        if headers.get("X_FORWARDED_PROTO") == "http":
            scheme = "http"
    cookies = parse_cookie(headers.get("COOKIE", ""))
    credential = headers.get("AUTHORIZATION") or cookies.get(settings.SESSION_COOKIE_NAME)
    return Client(_household(address) if address else peer, scheme, hash(credential) if credential else None)


@lru_cache(maxsize=1024)
def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _household(address: IPv4Address | IPv6Address) -> str:
    """Whoever has one IPv6 address has the whole /64 around it."""
    if address.version == 4 or address.is_loopback:
        return str(address)
    return str(IPv6Address(int(address) >> 64 << 64))
