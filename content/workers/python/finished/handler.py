"""Decides what becomes of one mail: it is sent, retried or parked."""

import itertools
import logging
import time

from kafka_clients import Record, Writer
from mail import Mail, now_ms
from metrics import Outcome
from provider import Answer, Provider
from quota import Quota
from settings import Lane, Settings

# A mail that is over the quota waits in place this often, and this long, at most.
MAX_QUOTA_WAITS = 3
MAX_QUOTA_WAIT_SECONDS = 5

log = logging.getLogger(__name__)


class Handler:
    def __init__(self, settings: Settings, quota: Quota) -> None:
        self._settings = settings
        self._quota = quota
        self._provider = Provider(settings)
        self._writer = Writer(settings)
        # When the latest call that succeeded was begun.
        self._last_sent_at_ms = 0

    def handle(self, lane: Lane, mail: Mail, must_make_way: bool) -> Outcome:
        """When this returns, the mail's offset may be committed."""
        waits_ms = self._settings.retry_waits_ms
        if not mail.is_readable:
            return self._park(mail, "parked", "it is not a JSON object")
        if not must_make_way:
            time.sleep(max(0, min(mail.due_at_ms - now_ms(), max(waits_ms))) / 1000)
        age_ms = now_ms() - mail.created_at_ms
        if mail.kind == "urgent" and age_ms > self._settings.urgent_expires_after_ms:
            return self._park(mail, "expired", "it has expired")
        if must_make_way:
            reason = "a call for its key has hung"
            return self._retry(mail, mail.tries, mail.failing_since_ms, reason)

        (verdict, detail, _), called_at_ms = self._call(lane, mail)
        if verdict == "sent":
            self._last_sent_at_ms = max(self._last_sent_at_ms, called_at_ms)
            return "sent"
        tries, since_ms = mail.tries + 1, mail.failing_since_ms or called_at_ms
        reason = f"try {tries} got {detail}"
        # While no other mail gets through either, the provider is at fault.
        is_own_fault = verdict == "later" and self._last_sent_at_ms >= since_ms
        if verdict == "never" or (tries > len(waits_ms) and is_own_fault):
            return self._park(mail, "parked", reason)
        return self._retry(mail, tries, since_ms, reason)

    def _retry(self, mail: Mail, tries: int, since_ms: int, reason: str) -> Outcome:
        """The mail waits in the retry topic, so its partition goes on."""
        waits_ms = [0, *self._settings.retry_waits_ms]
        wait_ms = waits_ms[min(tries, len(waits_ms) - 1)]
        self._forward(
            self._settings.retry_topic,
            mail,
            tries=tries,
            dueAtMs=now_ms() + wait_ms,
            failingSinceMs=since_ms,
        )
        log.info(
            "Retrying %s mail %s in %d ms: %s", mail.kind, mail.id, wait_ms, reason
        )
        return "retried"

    def _call(self, lane: Lane, mail: Mail) -> tuple[Answer, int]:
        """Returns the answer, and when its call was begun."""
        waits = itertools.count()
        while True:
            self._quota.wait_for_turn(lane.kind)
            called_at_ms = now_ms()
            answer = self._provider.call(mail)
            if answer.verdict != "over-quota" or next(waits) == MAX_QUOTA_WAITS:
                return answer, called_at_ms
            time.sleep(min(answer.retry_after_seconds, MAX_QUOTA_WAIT_SECONDS))

    def _park(self, mail: Mail, outcome: Outcome, reason: str) -> Outcome:
        self._forward(self._settings.dead_letter_topic, mail, reason=reason)
        log.warning("Parked %s mail %s: %s", mail.kind, mail.id, reason)
        return outcome

    def _forward(self, topic: str, mail: Mail, **notes: str | int) -> None:
        """Waits for the broker, so that no commit passes a mail held only in memory."""
        notes |= {"id": mail.id, "kind": mail.kind, "createdAtMs": mail.created_at_ms}
        headers = dict(mail.headers) | {name: str(note) for name, note in notes.items()}
        self._writer.write([Record(topic, mail.key, mail.value, list(headers.items()))])
