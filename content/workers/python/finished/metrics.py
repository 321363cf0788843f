"""Serves what Prometheus needs to know about each lane."""

import logging
from collections.abc import Callable
from typing import Literal, get_args

from prometheus_client import Counter, Gauge, start_http_server

from settings import optional

Outcome = Literal["sent", "retried", "parked", "expired"]

OUTCOMES = Counter(
    "mail_outcomes_total", "Mails that a lane has finished with.", ["lane", "outcome"]
)
PARTITIONS_OWNED = Gauge(
    "mail_partitions_owned", "Partitions that this copy reads in a lane.", ["lane"]
)
OLDEST_AGE = Gauge(
    "mail_oldest_unsent_age_seconds",
    "Age of the oldest mail that a lane has taken and not finished.",
    ["lane"],
)

log = logging.getLogger(__name__)


class LaneMetrics:
    def __init__(self, lane: str, oldest_age_seconds: Callable[[], float]) -> None:
        # Prometheus misses the first rise of a counter that it has not seen at zero.
        self._outcomes = {
            name: OUTCOMES.labels(lane, name) for name in get_args(Outcome)
        }
        self._owned = PARTITIONS_OWNED.labels(lane)
        OLDEST_AGE.labels(lane).set_function(oldest_age_seconds)

    def count(self, outcome: Outcome) -> None:
        self._outcomes[outcome].inc()

    def own(self, partition_count: int) -> None:
        self._owned.set(partition_count)


def serve_metrics() -> None:
    """Mail goes on without metrics if the port is taken, as by a second copy."""
    port = int(optional("METRICS_PORT", "9464"))
    try:
        start_http_server(port, optional("METRICS_HOST", "127.0.0.1"))
    except OSError as problem:
        log.warning("No metrics are served: %s", problem)
