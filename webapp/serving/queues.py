"""A queue in which clients take turns, so that one with many requests delays another by only one."""

import threading
from collections import OrderedDict, deque
from collections.abc import Hashable
from typing import Generic, TypeVar

Item = TypeVar("Item")


class FairQueue(Generic[Item]):
    def __init__(self) -> None:
        self._lines: OrderedDict[Hashable, deque[tuple[float, Item]]] = OrderedDict()
        self._size = 0
        self._filled = threading.Condition()

    def __len__(self) -> int:
        return self._size

    def count(self, client: Hashable) -> int:
        return len(self._lines.get(client, ()))

    def put(self, client: Hashable, item: Item, now: float) -> None:
        with self._filled:
            self._lines.setdefault(client, deque()).append((now, item))
            self._size += 1
            self._filled.notify()

    def take(self) -> Item:
        """The oldest item of the client whose turn it is. Waits until there is one."""
        with self._filled:
            self._filled.wait_for(self.__len__)
            client = next(iter(self._lines))
            self._lines.move_to_end(client)
            return self._pop(client)

    def take_older(self, moment: float) -> list[Item]:
        with self._filled:
            old = [client for client, line in self._lines.items() for since, _ in line if since < moment]
            return [self._pop(client) for client in old]

    def _pop(self, client: Hashable) -> Item:
        _, item = self._lines[client].popleft()
        if not self._lines[client]:
            del self._lines[client]
        self._size -= 1
        return item
