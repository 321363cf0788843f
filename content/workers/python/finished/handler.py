"""Decides what becomes of one record: sent, retried or parked."""

import logging
import time
from concurrent.futures import Future
from http import HTTPStatus

from confluent_kafka import KafkaError, KafkaException, Message, Producer

from provider import Provider, parse_mail
from settings import Settings

# The waits between six tries add up to 7.75 s. Allow more to outlast longer outages.
MAX_TRIES = 6
FIRST_WAIT_MS = 250

log = logging.getLogger(__name__)


def _number_in_header(record: Message, name: str) -> int:
    value = dict(record.headers() or []).get(name)
    return int(value) if value and value.isdigit() else 0


def _now_ms() -> int:
    return time.time_ns() // 1_000_000


class Handler:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._provider = Provider(settings)
        self._producer = Producer(
            {
                "bootstrap.servers": settings.brokers,
                "enable.idempotence": True,
                # The default hash would place a key differently from Java's clients.
                "partitioner": "murmur2_random",
            }
        )

    def handle(self, record: Message) -> None:
        """When this returns, the record's offset may be committed."""
        mail = parse_mail(record.value())
        if mail is None:
            self._park(record, "it is not a mail")
            return
        tries = _number_in_header(record, "tries") + 1
        time.sleep(max(0, _number_in_header(record, "dueAtMs") - _now_ms()) / 1000)

        status = self._provider.send(mail)
        if status == HTTPStatus.OK:
            return
        if status == HTTPStatus.BAD_REQUEST or tries >= MAX_TRIES:
            self._park(record, f"{mail.id} got {status} on try {tries}")
            return
        # The mail waits in the retry topic, so its partition goes on.
        log.info("Retrying %s, which got %d on try %d", mail.id, status, tries)
        due_at_ms = _now_ms() + FIRST_WAIT_MS * 2 ** (tries - 1)
        headers = {"tries": str(tries), "dueAtMs": str(due_at_ms)}
        self._forward(self._settings.retry_topic, record, headers)

    def _park(self, record: Message, reason: str) -> None:
        log.warning("Parking a record: %s", reason)
        self._forward(self._settings.dead_letter_topic, record, {"reason": reason})

    def _forward(self, topic: str, record: Message, headers: dict[str, str]) -> None:
        """Waits for the broker, so that no commit passes a mail held only in memory."""
        outcome: Future[KafkaError | None] = Future()
        self._producer.produce(
            topic,
            key=record.key(),
            value=record.value(),
            headers=list(headers.items()),
            on_delivery=lambda error, _record: outcome.set_result(error),
        )
        while not outcome.done():
            self._producer.poll(0.01)
        if error := outcome.result():
            raise KafkaException(error)
