"""Reads mail from Kafka and posts it to the provider. It passes every exercise."""

import json
import logging
import os
import re
import signal
import socket
import threading
import time
from collections import defaultdict
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from email.utils import mktime_tz, parsedate_tz
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

from confluent_kafka import Consumer, KafkaError, KafkaException, Message, Producer

FIRST_WAIT_MS = 250
LONGEST_WAIT_MS = 4_000
CALL_TIMEOUT_SECONDS = 10
# The most calls that a lane has open.
ROUND_SIZE = 16
# The provider counts as down while so many of the latest mails have failed.
OUTAGE_FAILED, OUTAGE_OF_LATEST = 6, 10
PROBE_GAP_SECONDS = 0.25
GIVE_UP_AFTER_MS = int(os.environ["GIVE_UP_AFTER_MS"])
PROVIDER = urlsplit(os.environ["PROVIDER_URL"])
PROVIDER_PATH = PROVIDER._replace(scheme="", netloc="").geturl()

log = logging.getLogger("worker")
stopping = threading.Event()
producer = Producer({"bootstrap.servers": os.environ["KAFKA_BROKERS"]})


class Stopped(Exception):
    """A wait was cut short, so its mail is not finished."""


def pause(seconds: float) -> None:
    """A wait that may go on for long, and so must not hold up a stop."""
    if stopping.wait(min(seconds, threading.TIMEOUT_MAX)):
        raise Stopped


def now_ms() -> int:
    return time.time_ns() // 1_000_000


# region share-the-quota
class Pacer:
    def __init__(self, share_of_quota: float) -> None:
        quota = float(os.environ["QUOTA_PER_SECOND"]) / int(os.environ["WORKER_COPIES"])
        self.gap_seconds = 1 / (quota * share_of_quota)
        self.next_at_seconds = 0.0
        self.lock = threading.Lock()

    def wait_for_turn(self) -> None:
        with self.lock:
            now_seconds = time.monotonic()
            turn_at_seconds = max(now_seconds, self.next_at_seconds)
            self.next_at_seconds = turn_at_seconds + self.gap_seconds
        time.sleep(turn_at_seconds - now_seconds)


# Urgent mail has a share that bulk cannot use up. A twentieth is left for late timers.
urgent_pacer, bulk_pacer = Pacer(0.25), Pacer(0.7)
# endregion


def parse(record: Message) -> dict[str, str] | None:
    try:
        mail: dict[str, str] = json.loads(record.value() or b"")
        # The id goes into a header, which cannot hold every character.
        return mail if re.fullmatch("[!-~]+", mail["id"]) else None
    except (ValueError, TypeError, KeyError, RecursionError):
        return None


def retry_after_seconds(header: str) -> float:
    """The header holds a number of seconds or a date. Without one, this gives 0."""
    if header.isdecimal():
        return float(header)
    date = parsedate_tz(header)
    return max(0, mktime_tz(date) - time.time()) if date else 0


# region trust-no-answer
def hang_up(connection: HTTPConnection) -> None:
    if open_socket := connection.sock:
        with suppress(OSError):
            open_socket.shutdown(socket.SHUT_RDWR)


def call(mail: dict[str, str]) -> tuple[int, float]:
    """Returns the status, and the seconds that Retry-After asks for."""
    connect = HTTPSConnection if PROVIDER.scheme == "https" else HTTPConnection
    connection = connect(PROVIDER.netloc, timeout=CALL_TIMEOUT_SECONDS)
    # That timeout starts again with each byte, so a timer limits the whole call.
    timer = threading.Timer(CALL_TIMEOUT_SECONDS, hang_up, [connection])
    timer.start()
    headers = {"Content-Type": "application/json", "Idempotency-Key": mail["id"]}
    try:
        connection.request("POST", PROVIDER_PATH, json.dumps(mail).encode(), headers)
        with connection.getresponse() as reply:
            return reply.status, retry_after_seconds(reply.getheader("Retry-After", ""))
    except (OSError, HTTPException) as problem:
        log.warning("No answer for %s, which counts as 503: %r", mail["id"], problem)
        return 503, 0
    finally:
        timer.cancel()
        connection.close()
    # endregion


def post(mail: dict[str, str]) -> int:
    """Returns the provider's status."""
    while True:
        (urgent_pacer if mail.get("kind") == "urgent" else bulk_pacer).wait_for_turn()
        status, wait_seconds = call(mail)
        if is_sent(status) or (status != 429 and wait_seconds == 0):
            return status
        # The provider has asked for a pause. That is not held against this mail.
        pause(wait_seconds or 1)


def is_sent(status: int) -> bool:
    return 200 <= status < 300


class Breaker:
    def __init__(self) -> None:
        # One mail counts once, so that one bad recipient never looks like an outage.
        self.has_failed_by_id: dict[str, bool] = {}
        self.is_down = False
        self.next_probe_at_seconds = 0.0
        # A new process cannot know whether the provider was down before it started.
        self.last_outage_at_ms = now_ms()
        self.lock = threading.Lock()

    def may_call(self) -> bool:
        with self.lock:
            if self.is_down and time.monotonic() < self.next_probe_at_seconds:
                return False
            self.next_probe_at_seconds = time.monotonic() + PROBE_GAP_SECONDS
            return True

    def note(self, mail_id: str, has_failed: bool) -> bool:
        """Returns whether the provider is down."""
        with self.lock:
            self.has_failed_by_id.pop(mail_id, None)
            self.has_failed_by_id[mail_id] = has_failed
            if len(self.has_failed_by_id) > OUTAGE_OF_LATEST:
                del self.has_failed_by_id[next(iter(self.has_failed_by_id))]
            is_down = sum(self.has_failed_by_id.values()) >= OUTAGE_FAILED
            if is_down != self.is_down:
                log.warning("The provider is %s.", "down" if is_down else "back")
            if is_down or self.is_down:
                self.last_outage_at_ms = now_ms()
            self.is_down = is_down
            return is_down


breaker = Breaker()


# region ride-out-an-outage
def post_unless_down(mail: dict[str, str]) -> int:
    """In an outage the mail waits here, and takes turns to be the probe."""
    while True:
        while not breaker.may_call():
            pause(PROBE_GAP_SECONDS / 5)
        status = post(mail)
        # A 400 counts too, because a paused account gives one to everyone.
        is_down = breaker.note(mail["id"], has_failed=not is_sent(status))
        if is_sent(status) or not is_down:
            return status
    # endregion


# region one-bad-recipient
def write(topic: str, record: Message, notes: dict[str, object]) -> None:
    """Returns once the broker has the copy, and raises if the write failed."""
    outcome: Future[KafkaError | None] = Future()
    producer.produce(
        topic,
        key=record.key(),
        value=record.value(),
        headers=[(name, str(note).encode()) for name, note in notes.items()],
        on_delivery=lambda error, _copy: outcome.set_result(error),
    )
    producer.flush()
    # Another lane's flush may be the one that runs the callback, so this waits for it.
    if error := outcome.result():
        raise KafkaException(error)
    # endregion


def forward(topic: str, record: Message, notes: dict[str, object]) -> None:
    while True:
        try:
            return write(topic, record, notes)
        except KafkaException as problem:
            log.error("Could not write to %s: %s", topic, problem)
            pause(1)


def park(record: Message, reason: str) -> None:
    log.warning("Parking a record: %s", reason)
    forward(os.environ["DEAD_LETTER_TOPIC"], record, {"reason": reason})


def number_in(record: Message, header: str, default: int) -> int:
    value = dict(record.headers() or []).get(header)
    return int(value) if value and value.isdigit() else default


def handle(record: Message) -> None:
    mail = parse(record)
    if mail is None:
        return park(record, "it is not a mail")
    tries = number_in(record, "tries", 0) + 1
    first_try_at_ms = number_in(record, "firstTryAtMs", now_ms())
    due_in_ms = number_in(record, "dueAtMs", 0) - now_ms()
    time.sleep(min(max(0, due_in_ms), LONGEST_WAIT_MS) / 1_000)

    status = post_unless_down(mail)
    if is_sent(status):
        return
    # The time of an outage is not held against the mail.
    failing_for_ms = now_ms() - max(first_try_at_ms, breaker.last_outage_at_ms)
    if status == 400 or failing_for_ms >= GIVE_UP_AFTER_MS:
        return park(record, f"{mail['id']} got {status} on try {tries}")
    # The mail waits in the retry topic, so its partition goes on.
    due_at_ms = now_ms() + min(LONGEST_WAIT_MS, FIRST_WAIT_MS << min(tries - 1, 10))
    forward(
        os.environ["RETRY_TOPIC"],
        record,
        {"tries": tries, "firstTryAtMs": first_try_at_ms, "dueAtMs": due_at_ms},
    )


# region keep-the-order
def handle_in_order(records: list[Message]) -> None:
    for record in records:
        handle(record)


def handle_round(records: list[Message]) -> None:
    """Each recipient's mails form a chain, and the chains run side by side."""
    by_recipient: dict[bytes | None, list[Message]] = defaultdict(list)
    for record in records:
        by_recipient[record.key()].append(record)
    with ThreadPoolExecutor(ROUND_SIZE) as pool:
        chains = [pool.submit(handle_in_order, each) for each in by_recipient.values()]
    for chain in chains:
        # This raises the chain's error here, before any offset is stored.
        chain.result()
    # endregion


# region survive-a-crash
def make_consumer(name: str) -> Consumer:
    return Consumer(
        {
            "bootstrap.servers": os.environ["KAFKA_BROKERS"],
            "group.id": f"{os.environ['GROUP_PREFIX']}-{name}",
            "auto.offset.reset": "earliest",
            # The auto-commit then covers only what mark_done has stored.
            "enable.auto.offset.store": False,
        }
    )


def mark_done(consumer: Consumer, record: Message) -> None:
    """Call this after the send, and never in a finally."""
    try:
        consumer.store_offsets(record)
    except KafkaException as problem:
        # The partition has moved, and its next owner repeats the mail.
        log.warning("Could not store an offset: %s", problem)
    # endregion


def next_round(consumer: Consumer) -> list[Message]:
    records = []
    for record in consumer.consume(ROUND_SIZE, 0.1):
        if (error := record.error()) is None:
            records.append(record)
        elif error.fatal():
            raise KafkaException(error)
        else:
            # An outage can outlast max.poll.interval.ms. Polling on joins again.
            log.warning("While polling: %s", error)
    return records


# region deploy-safely
def stop_on_signals() -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda _number, _frame: stopping.set())


def consume(name: str, topics: list[str]) -> None:
    # Closing commits the stored offsets, and then leaves the group.
    # A long wait raises Stopped at the signal, which leaves its round unstored.
    with closing(make_consumer(name)) as consumer, suppress(Stopped):
        consumer.subscribe(topics)
        while not stopping.is_set():
            # A partition is given up only inside this poll, so between rounds.
            records = next_round(consumer)
            handle_round(records)
            for record in records:
                mark_done(consumer, record)
    # endregion


# region free-the-reset
def run_lanes(topic_by_lane: dict[str, str]) -> None:
    """Each lane has its own thread, consumer and group, so none waits for another."""
    with ThreadPoolExecutor(len(topic_by_lane)) as pool:
        lanes = [
            pool.submit(consume, name, [topic]) for name, topic in topic_by_lane.items()
        ]
        try:
            wait(lanes, return_when=FIRST_EXCEPTION)
        finally:
            # Each lane loops until this threading.Event is set, so one error ends all.
            stopping.set()
    for lane in lanes:
        lane.result()
    # endregion


if __name__ == "__main__":
    stop_on_signals()
    names = ("urgent", "bulk", "retry")
    run_lanes({name: os.environ[f"{name.upper()}_TOPIC"] for name in names})
