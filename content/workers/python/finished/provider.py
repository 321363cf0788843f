"""Calls the email provider."""

from typing import Literal, NamedTuple

import urllib3

from mail import Mail
from settings import Settings, lanes_of, required

Verdict = Literal["sent", "never", "later", "over-quota"]


class Answer(NamedTuple):
    verdict: Verdict
    detail: str
    """For the log, and for the dead letter."""
    retry_after_seconds: int = 1


def _verdict_on(status: int) -> Verdict:
    if 200 <= status < 300:
        return "sent"
    if status == 429:
        return "over-quota"
    # A 401 or a 404 is no fault of this mail's, and is mended by mending the settings.
    return "never" if status in (400, 413, 422) else "later"


class Provider:
    def __init__(self, settings: Settings) -> None:
        self._url = required("PROVIDER_URL")
        self._http = urllib3.PoolManager(
            maxsize=sum(lane.sends_at_once for lane in lanes_of(settings)),
            timeout=urllib3.Timeout(total=settings.call_timeout_ms / 1000),
            # This also refuses redirects, which can turn a POST into a GET.
            retries=False,
        )

    def call(self, mail: Mail) -> Answer:
        """Your provider's call goes here."""
        # A crash before the commit means a second call. The key marks it as one.
        headers = {"Content-Type": "application/json", "Idempotency-Key": mail.id}
        try:
            response = self._http.request(
                "POST", self._url, body=mail.value, headers=headers
            )
        except urllib3.exceptions.HTTPError as problem:
            return Answer("later", f"no answer: {problem}")
        seconds = response.headers.get("Retry-After", "")
        return Answer(
            _verdict_on(response.status),
            f"status {response.status}",
            int(seconds) if seconds.isdecimal() else 1,
        )
