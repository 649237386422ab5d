"""What every answer of the server has in common: its headers, its errors as JSON, and a limit on its time."""

import asyncio
import math
import os
from collections.abc import Callable

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from botalk.hosting.store import StoreError

# For a client to send its request's body, and to take its answer.
PATIENCE_SECONDS = 15
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class Refused(Exception):
    def __init__(self, status: int, message: str, *, retry_after: float = 0) -> None:
        super().__init__(message)
        self.status, self.retry_after = status, math.ceil(retry_after)


def json_answer(data: object, status: int = 200) -> web.Response:
    """Bytes are taken to be JSON already."""
    body = data if isinstance(data, bytes) else msgspec.json.encode(data)
    return web.Response(body=body, status=status, content_type="application/json")


def answering(tell: Callable[[str], None]) -> Middleware:
    @web.middleware
    async def answer(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            response = await handler(request)
        except Exception as error:
            response = _refusal(_as_refused(error, tell))
        response.headers.update(_HEADERS)
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await response.prepare(request)
                await response.write_eof()
        except (TimeoutError, ConnectionError):
            if request.transport is not None:
                request.transport.abort()
        return response

    return answer


def _as_refused(error: Exception, tell: Callable[[str], None]) -> Refused:
    match error:
        case Refused():
            return error
        case web.HTTPException():
            return Refused(error.status, error.reason.lower())
        case StoreError():
            tell(f"Warning: {error}.")
            return Refused(507, f"the host cannot use its disk ({error.cause}), so nothing has changed")
    if os.environ.get("BOTALK_DEBUG") == "1":
        raise error
    cause = f"{type(error).__name__}: {error}"[:200]
    tell(f"Internal error ({cause}). This is a bug; BOTALK_DEBUG=1 shows where.")
    return Refused(500, "the host has met an internal error")


def _refusal(refused: Refused) -> web.Response:
    response = json_answer({"error": str(refused)}, refused.status)
    if refused.retry_after:
        response.headers["Retry-After"] = str(refused.retry_after)
    if refused.status == web.HTTPUnauthorized.status_code:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
