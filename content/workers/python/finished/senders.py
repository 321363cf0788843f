"""Sends each key's mails in order, and the keys side by side."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from mail import Mail, now_ms
from metrics import Outcome

# So many mails may wait behind their own key before a lane stops taking more.
MAX_QUEUED = 100
# After a failure this slow, the key's queued mails make way too, or they could fill
# the lane.
SLOW_FAILURE_SECONDS = 5
AFTER_FAILURE_SECONDS = 1

log = logging.getLogger(__name__)


class Senders:
    def __init__(
        self, sends_at_once: int, handle: Callable[[Mail, bool], Outcome]
    ) -> None:
        self._sends_at_once = sends_at_once
        self._handle = handle
        self._threads = ThreadPoolExecutor(sends_at_once)
        # This guards all that follows.
        self._changed = threading.Condition()
        # Each queue has one sender, which is at work on its first mail.
        self._queues: dict[bytes | Mail, deque[Mail]] = {}
        self._unfinished: set[Mail] = set()
        # Both are by partition.
        self._next_offsets: dict[int, int] = {}
        self._highest_begun: dict[int, int] = {}
        self._is_draining = False

    def oldest_age_seconds(self) -> float:
        with self._changed:
            ages_ms = [now_ms() - mail.created_at_ms for mail in self._unfinished]
        return max([0, *ages_ms]) / 1000

    def wait_for_room(self, timeout_seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(self._has_room, timeout_seconds)

    def skip(self, mail: Mail) -> None:
        """Lets the commits move past a mail that is another lane's."""
        with self._changed:
            self._next_offsets[mail.partition] = mail.offset + 1

    def add(self, mail: Mail) -> None:
        # A mail without a key has no order to keep.
        key = mail if mail.key is None else mail.key
        with self._changed:
            self.skip(mail)
            self._unfinished.add(mail)
            queue = self._queues.setdefault(key, deque())
            queue.append(mail)
            if len(queue) == 1:
                self._threads.submit(self._send_in_order, key, queue)

    def commit_points(self) -> dict[int, int]:
        """By partition, the oldest unfinished offset, so no commit passes a call."""
        with self._changed:
            points = dict(self._next_offsets)
            for mail in self._unfinished:
                points[mail.partition] = min(mail.offset, points[mail.partition])
            return points

    def drain(self) -> dict[int, int]:
        """Finishes all mail up to the last that was begun, and forgets the rest."""
        with self._changed:
            self._is_draining = True
            self._changed.wait_for(lambda: not self._queues)
            points = self.commit_points()
            for state in (self._unfinished, self._next_offsets, self._highest_begun):
                state.clear()
            self._is_draining = False
            return points

    def _has_room(self) -> bool:
        busy = len(self._queues)
        return busy < self._sends_at_once and len(self._unfinished) - busy < MAX_QUEUED

    def _send_in_order(self, key: bytes | Mail, queue: deque[Mail]) -> None:
        is_done: bool | None = None
        making_way = 0
        while mail := self._next_in(key, queue, is_done):
            try:
                slow_at = time.monotonic() + SLOW_FAILURE_SECONDS
                outcome = self._handle(mail, making_way > 0)
                has_hung = outcome != "sent" and time.monotonic() > slow_at
                making_way = (len(queue) if has_hung else making_way) - 1
                is_done = True
            except Exception:
                log.exception("Mail %s is held, and will be handled again", mail.id)
                is_done = False
                time.sleep(AFTER_FAILURE_SECONDS)

    def _next_in(
        self, key: bytes | Mail, queue: deque[Mail], is_done: bool | None
    ) -> Mail | None:
        """Notes how the queue's first mail went, and ends the queue if it must."""
        with self._changed:
            self._changed.notify_all()
            if is_done:
                self._unfinished.remove(queue.popleft())
            if queue:
                mail = queue[0]
                highest = self._highest_begun.get(mail.partition, -1)
                is_needed = mail.offset <= highest and is_done is not False
                if is_needed or not self._is_draining:
                    self._highest_begun[mail.partition] = max(highest, mail.offset)
                    return mail
            del self._queues[key]
            return None
