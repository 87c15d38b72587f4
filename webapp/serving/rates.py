"""How often one client may ask: token buckets, in memory."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Hashable

from django.conf import settings

from webapp.refusals import Refusal
from webapp.serving.clients import Client

BURST_SECONDS = 5
CLIENTS_PER_ADDRESS = 2
# Checking a password is slow on purpose, so few may be asked for. A whole class can still sign in at once.
MAX_PASSWORDS_AT_ONCE = 200
MAX_PASSWORDS_A_SECOND = 1
REMEMBERED_CLIENTS = 20_000


class Rate:
    """Lets each key through `burst` times at once, and `per_second` times a second after that."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def wait(self, key: Hashable, now: float) -> float:
        """0 if a request may pass, which counts it. Otherwise the seconds until one may."""
        with self._lock:
            left, then = self._buckets.pop(key, (self._burst, now))
            left = min(self._burst, left + max(0, now - then) * self._per_second)
            self._buckets[key] = (left - 1 if left >= 1 else left, now)
            if len(self._buckets) > REMEMBERED_CLIENTS:
                self._buckets.popitem(last=False)
        return max(0, 1 - left) / self._per_second


class Rates:
    def __init__(self) -> None:
        most = settings.MAX_RATE
        self._clients = Rate(most, most * BURST_SECONDS)
        # Anyone can make up credentials, so their address is counted too.
        self._addresses = Rate(most * CLIENTS_PER_ADDRESS, most * CLIENTS_PER_ADDRESS * BURST_SECONDS)
        self._passwords = Rate(MAX_PASSWORDS_A_SECOND, MAX_PASSWORDS_AT_ONCE)

    def refusal(self, client: Client, has_password: bool) -> Refusal | None:
        now = time.monotonic()
        # In this order, a client that is refused uses up nothing of what it shares with its neighbours.
        wait = self._clients.wait(client.key, now) or self._addresses.wait(client.address, now)
        if not wait and has_password:
            wait = self._passwords.wait(client.address, now)
        if not wait:
            return None
        return Refusal(429, "Too many requests", "You are asking too often. Wait a moment.", math.ceil(wait))
