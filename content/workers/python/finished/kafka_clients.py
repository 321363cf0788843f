"""Connects to Kafka, with TLS and SASL as the environment asks."""

from collections.abc import Iterable
from concurrent.futures import Future
from typing import Any, NamedTuple

from confluent_kafka import KafkaError, KafkaException, Producer

from settings import Settings, optional, required

TLS_FILES = {
    "ssl.ca.location": "KAFKA_TLS_CA_FILE",
    "ssl.certificate.location": "KAFKA_TLS_CERT_FILE",
    "ssl.key.location": "KAFKA_TLS_KEY_FILE",
}
MECHANISMS = ("PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512")

Headers = list[tuple[str, str | bytes | None]]


def connection(settings: Settings) -> dict[str, Any]:
    files = {key: optional(name) for key, name in TLS_FILES.items() if optional(name)}
    choice = optional("KAFKA_TLS", "false").lower()
    if choice not in ("true", "false"):
        raise ValueError("KAFKA_TLS must be true or false.")
    protocol = "SSL" if files or choice == "true" else "PLAINTEXT"
    config = {
        "bootstrap.servers": required("KAFKA_BROKERS"),
        "client.id": optional("WORKER_ID", settings.service),
        "security.protocol": protocol,
        **files,
    }
    mechanism = optional("KAFKA_SASL_MECHANISM").upper()
    if not mechanism:
        return config
    if mechanism not in MECHANISMS:
        raise ValueError(
            "KAFKA_SASL_MECHANISM must be plain, scram-sha-256 or scram-sha-512."
        )
    return config | {
        "security.protocol": f"SASL_{protocol}",
        "sasl.mechanism": mechanism,
        "sasl.username": required("KAFKA_SASL_USERNAME"),
        "sasl.password": required("KAFKA_SASL_PASSWORD"),
    }


class Record(NamedTuple):
    topic: str
    key: bytes | None
    value: bytes | None
    headers: Headers


class Writer:
    """A producer that waits for the broker's answer. Threads may share it."""

    def __init__(self, settings: Settings) -> None:
        self._producer = Producer(
            {
                **connection(settings),
                "enable.idempotence": True,
                "allow.auto.create.topics": False,
                "message.timeout.ms": 30_000,
                # The default hash would place a key differently from Java's clients.
                "partitioner": "murmur2_random",
            }
        )

    def write(self, records: Iterable[Record]) -> None:
        for outcome in [self._produce(record) for record in records]:
            while not outcome.done():
                self._producer.poll(0.01)
            if error := outcome.result():
                raise KafkaException(error)

    def _produce(self, record: Record) -> Future[KafkaError | None]:
        outcome: Future[KafkaError | None] = Future()
        self._producer.produce(
            record.topic,
            key=record.key,
            value=record.value,
            headers=record.headers,
            on_delivery=lambda error, _record: outcome.set_result(error),
        )
        return outcome
