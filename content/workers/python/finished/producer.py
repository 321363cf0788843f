"""Puts mail in the lane for its kind. Use it in the services that ask for mail."""

import json
import uuid
from collections.abc import Mapping, Sequence

from kafka_clients import Record, Writer
from mail import is_id
from settings import Kind, Settings

# The client refuses to hold over 100,000 records at a time.
MAILS_PER_BATCH = 5000

Fields = Mapping[str, object]


class Mailer:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        # Each kind has its own producer, so urgent mail never waits behind a campaign.
        self._writers = {"urgent": Writer(settings), "bulk": Writer(settings)}

    def send(self, kind: Kind, mail: Fields) -> None:
        """Returns once the broker has it. Give it an id if you may ask for it twice."""
        self.send_all(kind, [mail])

    def send_all(self, kind: Kind, mails: Sequence[Fields]) -> None:
        """Queues a campaign in batches. If one mail is wrong, it queues none."""
        records = [
            self._record_of(kind, mail, f"Mail {number}")
            for number, mail in enumerate(mails, 1)
        ]
        for first in range(0, len(records), MAILS_PER_BATCH):
            self._writers[kind].write(records[first : first + MAILS_PER_BATCH])

    def _record_of(self, kind: Kind, mail: Fields, name: str) -> Record:
        match mail:
            case {"id": given} if given is not None:
                mail_id = given
            case {}:
                mail_id = str(uuid.uuid4())
            case _:
                raise ValueError(f"{name} is not a JSON object.")
        if not is_id(mail_id):
            raise ValueError(
                f"{name} needs an id of printable ASCII text, without spaces."
            )
        value = json.dumps({**mail, "id": mail_id, "kind": kind}, allow_nan=False)
        topic = self._settings.of(kind).topic
        return Record(topic, self._key_of(mail, name), value.encode(), [])

    def _key_of(self, mail: Fields, name: str) -> bytes | None:
        ordering, key_field = self._settings.ordering, self._settings.key_field
        if ordering != "per-key":
            return b"all" if ordering == "total" else None
        key = mail.get(key_field)
        if type(key) not in (str, int):
            raise ValueError(f'{name} needs text or a whole number in "{key_field}".')
        return str(key).encode()
