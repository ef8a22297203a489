"""Where an HTTP server listens, and whom it answers."""

import ipaddress
import re

from puzzlehand.core.errors import Refusal
from puzzlehand.runs.plan import Address

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_TOKEN = re.compile(r"[A-Za-z0-9._~+/=-]{16,}")


class Endpoint(Address, frozen=True):
    token: str | None = None

    def check(self) -> None:
        if self.token is None and not is_loopback(self.host):
            raise Refusal(
                f"{self.host!r} is not a loopback address, so serving on it needs a token. Nothing "
                "was started; set PUZZLEHAND_TOKEN to a secret of 16 or more characters."
            )
        if self.token is not None and not _TOKEN.fullmatch(self.token):
            raise Refusal(
                "The token must be 16 or more letters, digits or ._~+/=- characters. Nothing was "
                "started; choose another."
            )

    def names(self) -> list[str]:
        """As a URL spells them. The first is the one to give to clients."""
        own = [] if self.host in ("", "0.0.0.0", "::") else [self.host]
        names = dict.fromkeys([*self.aliases, *own, *_LOOPBACK_NAMES])
        return [f"[{name}]" if ":" in name else name for name in names]


def is_loopback(host: str) -> bool:
    """By its spelling alone: what a name resolves to can change."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
