"""Keeps this copy within its part of the provider's quota."""

import threading
import time

from settings import Kind, QuotaPlan

# Turns that were missed this recently can still be taken, so a late timer wastes none.
CATCH_UP_SECONDS = 0.01
# A copy that has not yet been given partitions assumes this share.
FIRST_SHARE = 0.1


def _sleep_until(moment: float) -> None:
    time.sleep(max(0, moment - time.monotonic()))


class Pacer:
    """Hands out evenly spaced turns, to any thread."""

    def __init__(self) -> None:
        self.next_at = 0.0
        self._lock = threading.Lock()

    def book(self, per_second: float) -> float:
        """Returns the time of the turn."""
        with self._lock:
            turn_at = max(self.next_at, time.monotonic() - CATCH_UP_SECONDS)
            self.next_at = turn_at + 1 / per_second
            return turn_at


class Quota:
    """A copy's part follows the partitions that it owns.

    Urgent mail goes first, up to its share. Bulk mail takes every turn that is left.
    """

    def __init__(self, plan: QuotaPlan) -> None:
        self._plan = plan
        self._owned_shares: dict[Kind, float] = {}
        self._urgent_turns = Pacer()
        self._all_turns = Pacer()
        self._bulk_line = threading.Lock()

    def own(self, kind: Kind, owned_count: int, partition_count: int) -> None:
        # A copy with no partition may still have retries to send, so it counts one.
        self._owned_shares[kind] = max(1, owned_count) / partition_count

    def wait_for_turn(self, kind: Kind) -> None:
        plan, shares = self._plan, self._owned_shares
        if plan.per_second is None:
            return
        urgent = shares.get("urgent", shares.get("bulk", FIRST_SHARE))
        bulk = shares.get("bulk", urgent)
        used = plan.per_second * plan.used_share
        urgent_per_second = used * plan.urgent_share * urgent
        all_per_second = urgent_per_second + used * (1 - plan.urgent_share) * bulk

        if kind == "urgent":
            ahead_seconds = plan.urgent_ahead_ms / 1000
            _sleep_until(self._urgent_turns.book(urgent_per_second) - ahead_seconds)
            _sleep_until(self._all_turns.book(all_per_second) - ahead_seconds)
            return
        # Bulk mail never books a turn ahead, so urgent mail never finds a queue of it.
        with self._bulk_line:
            while self._all_turns.next_at > time.monotonic():
                _sleep_until(self._all_turns.next_at)
            self._all_turns.book(all_per_second)
