"""Reads mail from Kafka and posts it to the provider."""

import json
import os
import urllib.error
import urllib.request

from confluent_kafka import Consumer, KafkaException, Message


def post(mail: dict[str, str]) -> int:
    """Returns the provider's status."""
    request = urllib.request.Request(
        os.environ["PROVIDER_URL"],
        data=json.dumps(mail).encode(),
        headers={"Content-Type": "application/json"},
    )
    try:
        with urllib.request.urlopen(request, timeout=10) as response:
            return int(response.status)
    except urllib.error.HTTPError as refusal:
        return refusal.code


def handle(record: Message) -> None:
    mail = json.loads(record.value() or b"")
    status = post(mail)
    if status != 200:
        raise RuntimeError(f"The provider answered {status} for {mail['id']}.")


def consume(name: str, topics: list[str]) -> None:
    consumer = Consumer(
        {
            "bootstrap.servers": os.environ["KAFKA_BROKERS"],
            "group.id": f"{os.environ['GROUP_PREFIX']}-{name}",
            "auto.offset.reset": "earliest",
        }
    )
    consumer.subscribe(topics)
    while True:
        record = consumer.poll(0.5)
        if record is None:
            continue
        if record.error():
            raise KafkaException(record.error())
        handle(record)


if __name__ == "__main__":
    consume("mail", [os.environ["URGENT_TOPIC"], os.environ["BULK_TOPIC"]])
