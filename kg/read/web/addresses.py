"""What an address names, and whether a link may lead there."""

import ipaddress
import re
import socket

_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid|at_medium|at_campaign)=")


def without_tracking(url: str) -> str:
    """The address without tracking parameters, so that one page has one id."""
    address, hash_sign, fragment = url.strip().partition("#")
    page, _, query = address.partition("?")
    kept = "&".join(part for part in query.split("&") if not _TRACKING.match(part))
    return page + (f"?{kept}" if kept else "") + hash_sign + fragment


def without_password(url: str) -> str:
    return re.sub(r"(?<=://)[^/?#]*@", "", url, count=1)


def may_follow(typed_host: str, host: str) -> bool:
    """A link or a redirect may lead to the host that the user typed, or to a public one."""
    if host == typed_host:
        return True
    private = set(filter(_is_private, _resolve(host)))
    return not private or not private.isdisjoint(_resolve(typed_host))


def _is_private(address: str) -> bool:
    return not ipaddress.ip_address(address).is_global


def _resolve(host: str) -> set[str]:
    try:
        return {str(found[4][0]) for found in socket.getaddrinfo(host, None)}
    except (OSError, UnicodeError):
        return set()  # The request fails in its turn, unless a proxy knows the name.
