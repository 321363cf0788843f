"""Sends urgent and bulk mail from Kafka, each kind in a lane of its own."""

import logging
import signal
import threading
from collections import defaultdict
from concurrent.futures import Executor, ThreadPoolExecutor, wait

from confluent_kafka import Consumer, KafkaError, KafkaException, Message

from handler import Handler
from settings import Settings, read_settings

# The most calls that a lane has open.
ROUND_SIZE = 16
# A round that is not full begins after this long.
GATHER_SECONDS = 0.02

log = logging.getLogger(__name__)


def handle_round(records: list[Message], handler: Handler, senders: Executor) -> None:
    """Sends each recipient's mails in order, and the recipients side by side."""
    by_recipient: defaultdict[bytes | None, list[Message]] = defaultdict(list)
    for record in records:
        by_recipient[record.key()].append(record)

    def handle_in_order(own_records: list[Message]) -> None:
        for record in own_records:
            handler.handle(record)

    chains = [senders.submit(handle_in_order, own) for own in by_recipient.values()]
    for chain in wait(chains).done:
        chain.result()


def next_round(consumer: Consumer) -> list[Message]:
    records = []
    for record in consumer.consume(ROUND_SIZE, GATHER_SECONDS):
        error = record.error()
        if error is None:
            records.append(record)
        elif error.fatal():
            raise KafkaException(error)
        else:
            log.warning("Kafka reports: %s", error)
    return records


def mark_done(consumer: Consumer, record: Message) -> None:
    try:
        consumer.store_offsets(record)
    except KafkaException as failure:
        # The partition has been lost to another copy, which will read the record again.
        if failure.args[0].code() != KafkaError._STATE:
            raise


def run_lane(
    name: str,
    topic: str,
    settings: Settings,
    handler: Handler,
    stopping: threading.Event,
) -> None:
    consumer = Consumer(
        {
            "bootstrap.servers": settings.brokers,
            "client.id": settings.worker_id,
            "group.id": f"{settings.group_prefix}-{name}",
            "auto.offset.reset": "earliest",
            # Only offsets that are marked done get committed: on this timer, before a
            # partition is revoked, and on close.
            "enable.auto.offset.store": False,
            "auto.commit.interval.ms": 1000,
        }
    )
    try:
        consumer.subscribe([topic])
        with ThreadPoolExecutor(ROUND_SIZE, name) as senders:
            while not stopping.is_set():
                records = next_round(consumer)
                handle_round(records, handler, senders)
                for record in records:
                    mark_done(consumer, record)
    finally:
        # A worker with a dead lane looks healthy, so the other lanes stop too.
        stopping.set()
        consumer.close()


def main() -> None:
    logging.basicConfig(level=logging.INFO, format="%(levelname)s %(message)s")
    settings = read_settings()
    handler = Handler(settings)
    stopping = threading.Event()
    for signal_number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(signal_number, lambda _number, _frame: stopping.set())

    topics = {
        "urgent": settings.urgent_topic,
        "bulk": settings.bulk_topic,
        "retry": settings.retry_topic,
    }
    with ThreadPoolExecutor(len(topics)) as threads:
        lanes = [
            threads.submit(run_lane, name, topic, settings, handler, stopping)
            for name, topic in topics.items()
        ]
        # The timeout lets this thread run the handler of a signal that another caught.
        while wait(lanes, timeout=0.1).not_done:
            pass
    for lane in lanes:
        lane.result()


if __name__ == "__main__":
    main()
