"""Reads one topic, in a group of its own."""

import logging
import threading
import time

from confluent_kafka import Consumer, KafkaException, TopicPartition

from handler import Handler
from kafka_clients import connection
from mail import Mail, read_mail
from metrics import LaneMetrics, Outcome
from quota import Quota
from senders import Senders
from settings import Lane, Settings

POLL_SECONDS = 0.2
COMMIT_EVERY_SECONDS = 1
RESTART_SECONDS = 2

log = logging.getLogger(__name__)


class LaneReader:
    def __init__(
        self, lane: Lane, settings: Settings, handler: Handler, quota: Quota
    ) -> None:
        self._lane = lane
        self._quota = quota
        self._handler = handler
        self._senders = Senders(lane.sends_at_once, self._handle)
        self._metrics = LaneMetrics(lane.name, self._senders.oldest_age_seconds)
        self._committed: dict[int, int] = {}
        self._config = {
            **connection(settings),
            "group.id": lane.group,
            "auto.offset.reset": "earliest",
            "enable.auto.commit": False,
            # A killed copy holds its partitions this long. Brokers allow no less.
            "session.timeout.ms": 6000,
            "heartbeat.interval.ms": 1000,
            # A rebalance has to wait for the open calls.
            "max.poll.interval.ms": max(300_000, 3 * int(settings.call_timeout_ms)),
        }

    def run(self, stopping: threading.Event) -> None:
        """A lane that fails starts again, and the others go on."""
        while not stopping.is_set():
            try:
                self._read(stopping)
            except Exception:
                name, topic = self._lane.name, self._lane.topic
                log.exception("The %s lane, on %s, will start again", name, topic)
                stopping.wait(RESTART_SECONDS)

    def _handle(self, mail: Mail, must_make_way: bool) -> Outcome:
        outcome = self._handler.handle(self._lane, mail, must_make_way)
        self._metrics.count(outcome)
        return outcome

    def _read(self, stopping: threading.Event) -> None:
        consumer = Consumer(self._config)
        try:
            consumer.subscribe(
                [self._lane.topic], on_assign=self._take_share, on_revoke=self._let_go
            )
            commit_at = 0.0
            while not stopping.is_set():
                if self._senders.wait_for_room(POLL_SECONDS):
                    self._take_next(consumer)
                if time.monotonic() >= commit_at:
                    self._commit(consumer, self._senders.commit_points())
                    commit_at = time.monotonic() + COMMIT_EVERY_SECONDS
        finally:
            self._let_go(consumer, [])
            consumer.close()

    def _take_next(self, consumer: Consumer) -> None:
        record = consumer.poll(POLL_SECONDS)
        if record is None:
            return
        if error := record.error():
            raise KafkaException(error)
        mail = read_mail(self._lane, record)
        if self._lane.is_retry and mail.kind != self._lane.kind:
            self._senders.skip(mail)
        else:
            self._senders.add(mail)

    def _take_share(self, consumer: Consumer, owned: list[TopicPartition]) -> None:
        lane = self._lane
        self._metrics.own(len(owned))
        if not lane.is_retry:
            topic = consumer.list_topics(lane.topic, timeout=10).topics[lane.topic]
            self._quota.own(lane.kind, len(owned), len(topic.partitions) or 1)

    def _let_go(self, consumer: Consumer, _owned: list[TopicPartition]) -> None:
        """Finishes and commits the open calls, so that the next owner repeats none."""
        self._commit(consumer, self._senders.drain())
        self._metrics.own(0)

    def _commit(self, consumer: Consumer, points: dict[int, int]) -> None:
        if not points or points == self._committed:
            return
        offsets = [TopicPartition(self._lane.topic, *point) for point in points.items()]
        try:
            consumer.commit(offsets=offsets, asynchronous=False)
            self._committed = points
        except KafkaException as problem:
            log.warning("The %s lane could not commit: %s", self._lane.name, problem)
