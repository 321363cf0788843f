"""`python librdkafka_worker.py DESIGN` runs a design that KafkaJS cannot express."""

import json
import os
import signal
import sys
import threading
import urllib.request

from confluent_kafka import Consumer

AFTER_SENDING = {"enable.auto.offset.store": False}
CONFIG = {
    "auto-commit": {},
    "slow-commits": {**AFTER_SENDING, "auto.commit.interval.ms": 10_000},
    "kip-848": {**AFTER_SENDING, "group.protocol": "consumer"},
    "static-members": {**AFTER_SENDING, "group.instance.id": os.environ["WORKER_ID"]},
}[sys.argv[1]]

stopping = threading.Event()
signal.signal(signal.SIGTERM, lambda *_: stopping.set())
consumer = Consumer(
    {
        "bootstrap.servers": os.environ["KAFKA_BROKERS"],
        "group.id": os.environ["GROUP_PREFIX"],
        "auto.offset.reset": "earliest",
        **CONFIG,
    }
)
consumer.subscribe([os.environ["URGENT_TOPIC"], os.environ["BULK_TOPIC"]])
while not stopping.is_set():
    record = consumer.poll(0.2)
    if record is None or record.error():
        continue
    headers = {"Idempotency-Key": json.loads(record.value())["id"]}
    request = urllib.request.Request(
        os.environ["PROVIDER_URL"], record.value(), headers
    )
    urllib.request.urlopen(request).close()
    if CONFIG:
        consumer.store_offsets(record)
consumer.close()
