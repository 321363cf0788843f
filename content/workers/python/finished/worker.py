"""Sends urgent and bulk mail from Kafka, each kind in a lane of its own."""

import json
import logging
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait

from confluent_kafka import KafkaException

from handler import Handler
from lane import LaneReader
from metrics import serve_metrics
from producer import Mailer
from quota import Quota
from replay import replay
from settings import Kind, Settings, lanes_of, read_settings

USAGE = "Give no argument to run the worker, or: send urgent | send bulk | replay"

log = logging.getLogger(__name__)


def work(settings: Settings) -> None:
    stopping = threading.Event()
    for signal_number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(signal_number, lambda _number, _frame: stopping.set())
    quota = Quota(settings.quota)
    handler = Handler(settings, quota)
    readers = [
        LaneReader(lane, settings, handler, quota) for lane in lanes_of(settings)
    ]
    serve_metrics()

    with ThreadPoolExecutor(len(readers)) as threads:
        runs = [threads.submit(reader.run, stopping) for reader in readers]
        # The timeout lets this thread run the handler of a signal that another caught.
        while wait(runs, timeout=0.1).not_done:
            pass


def send(settings: Settings, kind: Kind) -> None:
    """Queues the mails on standard input, which has one JSON object on each line."""
    mails = []
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            if line.strip():
                mails.append(json.loads(line))
        except ValueError:
            raise ValueError(
                f"Line {number} is not JSON, so nothing was sent."
            ) from None
    Mailer(settings).send_all(kind, mails)
    log.info("Queued %d as %s mail.", len(mails), kind)


def main() -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    match sys.argv[1:]:
        case []:
            work(read_settings())
        case ["send", "urgent"]:
            send(read_settings(), "urgent")
        case ["send", "bulk"]:
            send(read_settings(), "bulk")
        case ["replay"]:
            log.info("Replayed %d.", replay(read_settings()))
        case _:
            raise ValueError(USAGE)


if __name__ == "__main__":
    try:
        main()
    except (ValueError, OSError, KafkaException) as problem:
        sys.exit(str(problem))
