"""Reads a record as a mail."""

import json
import re
import time
from dataclasses import dataclass
from typing import TypeGuard

from confluent_kafka import Message

from kafka_clients import Headers
from settings import Kind, Lane


@dataclass(frozen=True, eq=False)
class Mail:
    """A record, with what its value and its headers say about it."""

    partition: int
    offset: int
    key: bytes | None
    value: bytes | None
    headers: Headers
    is_readable: bool
    """Whether the value is a JSON object."""
    id: str
    kind: Kind
    created_at_ms: int
    tries: int
    """The calls that have failed so far."""
    due_at_ms: int
    failing_since_ms: int


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def is_id(value: object) -> TypeGuard[str]:
    """An id goes into an HTTP header and a log line, which take nothing else."""
    return isinstance(value, str) and re.fullmatch("[!-~]{1,300}", value) is not None


def headers_of(record: Message) -> Headers:
    return list(dict(record.headers() or []).items())


def header(record: Message, name: str) -> str:
    value = dict(headers_of(record)).get(name)
    return value.decode(errors="replace") if isinstance(value, bytes) else ""


def _fields_in(value: bytes | None) -> dict[str, object] | None:
    try:
        fields = json.loads(value or b"")
    except (ValueError, RecursionError):
        return None
    return fields if isinstance(fields, dict) else None


def read_mail(lane: Lane, record: Message) -> Mail:
    def number(name: str) -> int:
        text = header(record, name)
        return int(text) if re.fullmatch("[0-9]{1,15}", text) else 0

    partition, offset = record.partition() or 0, record.offset() or 0
    readable = _fields_in(record.value())
    fields = readable or {}
    label = fields.get("kind") if lane.name == "shared" else lane.kind
    if lane.is_retry:
        label = header(record, "kind")
    # Mail from a producer that gives no id is known by where it was first stored.
    position = f"{lane.topic}/{partition}/{offset}"
    return Mail(
        partition=partition,
        offset=offset,
        key=record.key(),
        value=record.value(),
        headers=headers_of(record),
        is_readable=readable is not None,
        id=next(filter(is_id, [fields.get("id"), header(record, "id")]), position),
        kind="urgent" if label == "urgent" else "bulk",
        created_at_ms=number("createdAtMs") or record.timestamp()[1],
        tries=number("tries") if lane.is_retry else 0,
        due_at_ms=number("dueAtMs") if lane.is_retry else 0,
        failing_since_ms=number("failingSinceMs") if lane.is_retry else 0,
    )
