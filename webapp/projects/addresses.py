"""Where the links that people pass on lead."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def public_address(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")


def links_are_local() -> bool:
    """Whether they work on this machine only."""
    host = urlsplit(settings.PUBLIC_URL).hostname or "localhost"
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.split(".")[-1] == "localhost"
