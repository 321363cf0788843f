"""What the worker is told through its environment."""

import os
from dataclasses import dataclass


def _required(name: str) -> str:
    value = os.environ.get(name)
    if not value:
        raise SystemExit(f"{name} is not set.")
    return value


@dataclass(frozen=True)
class Settings:
    brokers: str
    urgent_topic: str
    bulk_topic: str
    retry_topic: str
    dead_letter_topic: str
    group_prefix: str
    provider_url: str
    worker_id: str
    calls_per_second: float
    """This copy's part of the provider's quota."""


def read_settings() -> Settings:
    quota_per_second = float(_required("QUOTA_PER_SECOND"))
    return Settings(
        brokers=_required("KAFKA_BROKERS"),
        urgent_topic=_required("URGENT_TOPIC"),
        bulk_topic=_required("BULK_TOPIC"),
        retry_topic=_required("RETRY_TOPIC"),
        dead_letter_topic=_required("DEAD_LETTER_TOPIC"),
        group_prefix=_required("GROUP_PREFIX"),
        provider_url=_required("PROVIDER_URL"),
        worker_id=_required("WORKER_ID"),
        calls_per_second=quota_per_second / int(_required("WORKER_COPIES")),
    )
