"""A member's end of the server's routes. It uses only Python's own library, so a member needs no extra."""

import re
from http import HTTPStatus
from http.client import HTTPException
from typing import Self, TypeVar
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import msgspec

from botalk.hosting.upload import MOST_BYTES, TOO_LARGE, Finding, Upload

_PATIENCE_SECONDS = 180
_POLL_PATIENCE_SECONDS = 40
_MOST_ANSWER_BYTES = 16_000_000
_Answer = TypeVar("_Answer")


class Refused(Exception):
    """The message is for the user."""

    def __init__(self, message: str, findings: list[Finding] | None = None) -> None:
        super().__init__(message)
        self.findings = findings or []


class Unavailable(Refused):
    """It may work later."""


class Receipt(msgspec.Struct):
    name: str
    reloaded: bool = False
    findings: list[Finding] = []
    # Of the last line that was logged before the upload.
    number: int = 0
    status: str = "running"


class Log(msgspec.Struct):
    number: int
    # Each is a kind and a text.
    lines: list[tuple[str, str]]
    missed: int


class _Refusal(msgspec.Struct):
    error: str
    findings: list[Finding] = []


class Client:
    """Every method may raise Refused."""

    def __init__(self, url: str, token: str) -> None:
        self.url, self._token = url, token

    @classmethod
    def of_link(cls, link: str, other_token: str) -> Self:
        url, _, token = link.strip().partition("#")
        try:
            parts = urlsplit(url)
            is_url = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_url = False
        if not is_url or not re.fullmatch("[!-~]+", url):
            raise Refused(f"{url} is no link to a world, which starts with http:// or https://")
        if not (token := token or other_token.strip()):
            raise Refused("this link has no token: use the whole of yours, with its #, or set BOTALK_TOKEN")
        if not re.fullmatch("[0-9a-zA-Z_-]+", token):
            raise Refused("the token has a character that no token has; copy the link again")
        return cls(url.rstrip("/") + "/", token)

    def send(self, upload: Upload) -> Receipt:
        body = msgspec.json.encode(upload)
        if len(body) > MOST_BYTES:
            raise Refused(f"{TOO_LARGE}, and this has {len(body) // 1000:,} kB")
        return self._ask("PUT", "agents", Receipt, body)

    def withdraw(self) -> Receipt:
        return self._ask("DELETE", "agents", Receipt)

    def log(self, after: int) -> Log:
        """Waits a while for lines, if there are none."""
        return self._ask("GET", f"log?after={after}", Log)

    def _ask(self, method: str, route: str, form: type[_Answer], body: bytes | None = None) -> _Answer:
        request = Request(
            f"{self.url}api/me/{route}", body, {"Content-Type": "application/json"}, method=method
        )
        # The token must not follow a redirect to another server.
        request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        try:
            try:
                with urlopen(
                    request, timeout=_POLL_PATIENCE_SECONDS if method == "GET" else _PATIENCE_SECONDS
                ) as answer:
                    return msgspec.json.decode(answer.read(_MOST_ANSWER_BYTES), type=form)
            except HTTPError as error:
                with error:
                    raise self._refused(error) from error
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise Unavailable(f"{self.url} does not answer as a hosted world does") from error
        except (OSError, HTTPException) as error:
            cause = error.reason if isinstance(error, URLError) else error
            raise Unavailable(
                f"cannot reach {self.url}: {getattr(cause, 'strerror', None) or cause}"
            ) from error

    def _refused(self, error: HTTPError) -> Refused:
        if error.code == HTTPStatus.NOT_FOUND:
            return Refused(f"{self.url} has no hosted world")
        try:
            refusal = msgspec.json.decode(error.read(_MOST_ANSWER_BYTES), type=_Refusal)
        except (msgspec.DecodeError, UnicodeDecodeError):
            refusal = _Refusal(f"{self.url} answers {error.code} {error.reason}")
        is_passing = (
            error.code == HTTPStatus.TOO_MANY_REQUESTS or error.code >= HTTPStatus.INTERNAL_SERVER_ERROR
        )
        return (Unavailable if is_passing else Refused)(refusal.error, refusal.findings)
