"""Calls the email provider, within its quota."""

import json
import threading
import time
import urllib.error
import urllib.request
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPException

from settings import Settings

CALL_TIMEOUT_SECONDS = 10
# Urgent mail has a share that bulk cannot use up. A twentieth is left for late timers.
URGENT_SHARE = 0.25
BULK_SHARE = 0.7


@dataclass(frozen=True)
class Mail:
    id: str
    is_urgent: bool
    body: bytes


def parse_mail(value: bytes | None) -> Mail | None:
    """Returns None for a record that is not a mail."""
    if value is None:
        return None
    try:
        fields = json.loads(value)
    except ValueError:
        return None
    match fields:
        # The id goes into a header, which takes nothing else.
        case {"id": str(mail_id)} if mail_id.isascii() and mail_id.isprintable():
            return Mail(mail_id, fields.get("kind") == "urgent", value)
    return None


class Pacer:
    """Spaces calls evenly, whichever threads make them."""

    def __init__(self, calls_per_second: float) -> None:
        self._gap_seconds = 1 / calls_per_second
        self._next_at = 0.0
        self._lock = threading.Lock()

    def wait_for_turn(self) -> None:
        with self._lock:
            now = time.monotonic()
            turn_at = max(now, self._next_at)
            self._next_at = turn_at + self._gap_seconds
        time.sleep(turn_at - now)


class Provider:
    def __init__(self, settings: Settings) -> None:
        self._url = settings.provider_url
        self._urgent = Pacer(settings.calls_per_second * URGENT_SHARE)
        self._bulk = Pacer(settings.calls_per_second * BULK_SHARE)

    def send(self, mail: Mail) -> int:
        """Returns the provider's status. A call that got no answer counts as 503."""
        # A crash before the commit means a second call. The key marks it as one.
        headers = {"Content-Type": "application/json", "Idempotency-Key": mail.id}
        request = urllib.request.Request(self._url, mail.body, headers)
        while True:
            (self._urgent if mail.is_urgent else self._bulk).wait_for_turn()
            try:
                with urllib.request.urlopen(request, timeout=CALL_TIMEOUT_SECONDS):
                    return HTTPStatus.OK
            except urllib.error.HTTPError as refusal:
                if refusal.code != HTTPStatus.TOO_MANY_REQUESTS:
                    return refusal.code
                # Being over the quota is no fault of this mail's, so it costs no try.
                seconds = refusal.headers.get("Retry-After", "")
                time.sleep(int(seconds) if seconds.isdecimal() else 1)
            except (OSError, HTTPException):
                return HTTPStatus.SERVICE_UNAVAILABLE
