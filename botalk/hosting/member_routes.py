"""What a member may ask for. No route names a member: the token alone says whose agents are meant."""

import asyncio
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError

from botalk.hosting.answers import PATIENCE_SECONDS, Refused, json_answer
from botalk.hosting.contest import Contest
from botalk.hosting.limits import CHECK_MEGABYTES, CHECK_SECONDS
from botalk.hosting.member import Member
from botalk.hosting.messages import Check
from botalk.hosting.public_routes import POLL_SECONDS, after_of
from botalk.hosting.rates import Rate
from botalk.hosting.teams import KEYS
from botalk.hosting.upload import TOO_LARGE, BadUpload, Finding, Upload, read_upload
from botalk.hosting.views import own_state
from botalk.hosting.workers import CHECKING, Worker, WorkerEnded

_CHECKS_AT_ONCE = 4
# Each further second of CPU time counts as one more upload, so that nobody can keep a core compiling.
_FREE_CHECK_SECONDS = 3


@dataclass
class _Allowance:
    requests: Rate = field(default_factory=lambda: Rate(a_second=30, burst=100))
    uploads: Rate = field(default_factory=lambda: Rate(a_second=1 / 5, burst=6))
    is_sending: bool = False
    is_looking: bool = False


class _Key(msgspec.Struct, forbid_unknown_fields=True):
    key: str


class MemberRoutes:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._allowances = WeakKeyDictionary[Member, _Allowance]()
        self._checks = asyncio.Semaphore(_CHECKS_AT_ONCE)

    def table(self) -> list[web.RouteDef]:
        return [
            web.get("/api/me", self._state),
            web.get("/api/me/log", self._log),
            web.put("/api/me/agents", self._send),
            web.delete("/api/me/agents", self._withdraw),
            web.get("/api/me/agents/{id:[0-9]{1,16}}", self._mind),
            web.post("/api/me/avatar", self._steer),
        ]

    def _owner(self, request: web.Request) -> Member:
        """Ask again after a long wait, in which the token may have been withdrawn."""
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not token:
            raise Refused(401, "this needs a member's token, which is the part of your link after the #")
        member = self._contest.member_with(token)
        if member is None:
            raise Refused(401, "this token is wrong, or has been withdrawn; ask the host for a link")
        return member

    def _admit(self, request: web.Request) -> tuple[Member, _Allowance]:
        member = self._owner(request)
        if member not in self._allowances:
            self._allowances[member] = _Allowance()
        allowance = self._allowances[member]
        if delay := allowance.requests.delay():
            raise Refused(429, "too many requests; try again in a second", retry_after=delay)
        return member, allowance

    async def _state(self, request: web.Request) -> web.Response:
        return json_answer(own_state(self._contest, self._admit(request)[0]))

    async def _log(self, request: web.Request) -> web.Response:
        journal, after = self._admit(request)[0].journal, after_of(request)
        await journal.news.after(after, POLL_SECONDS)
        self._owner(request)
        return json_answer(journal.since(after))

    async def _mind(self, request: web.Request) -> web.Response:
        member, allowance = self._admit(request)
        # Otherwise looks could queue up in front of the member's turns, unpaid for.
        if allowance.is_looking or member.is_in_debt:
            raise Refused(429, "your agents' process has no time for this now", retry_after=1)
        allowance.is_looking = True
        try:
            mind = await member.mind(int(request.match_info["id"]))
        finally:
            allowance.is_looking = False
        if mind is None:
            raise Refused(404, f"you have no agent {request.match_info['id']}")
        return json_answer(mind)

    async def _steer(self, request: web.Request) -> web.Response:
        member, _ = self._admit(request)
        if not self._contest.terms.avatars:
            raise Refused(403, "this world has no avatars")
        try:
            key = msgspec.json.decode(await _body_of(request), type=_Key).key
        except (msgspec.DecodeError, UnicodeDecodeError):
            key = ""
        if key not in KEYS:
            raise Refused(400, f"an avatar's key is one of {', '.join(KEYS)}")
        member.keys.append(key)
        return json_answer({})

    async def _send(self, request: web.Request) -> web.Response:
        member, allowance = self._admit(request)
        with _changing(allowance):
            try:
                upload = read_upload(await _body_of(request), self._contest.terms.budget.agents)
            except BadUpload as error:
                raise Refused(400, str(error)) from error
            findings = await self._check(upload, allowance.uploads)
            if any(each.severity == "error" for each in findings):
                return json_answer({"error": "the source has errors", "findings": findings}, 422)
            self._owner(request)
            number = member.journal.news.number
            is_reload = await self._contest.accept(member, upload)
        receipt = {"name": member.name, "reloaded": is_reload, "findings": findings, "number": number}
        return json_answer(receipt | {"status": self._contest.status})

    async def _check(self, upload: Upload, uploads: Rate) -> list[Finding]:
        async with self._checks:
            try:
                worker = await Worker.start(CHECK_MEGABYTES, CHECKING)
                try:
                    reply = await worker.ask(Check(upload))
                finally:
                    await worker.stop()
            except WorkerEnded as ending:
                uploads.charge(CHECK_SECONDS if ending.is_own_doing else 0)
                raise Refused(
                    400 if ending.is_own_doing else 503, f"the compiler's process {ending}"
                ) from ending
        uploads.charge(max(0, reply.cpu_seconds - _FREE_CHECK_SECONDS))
        return reply.findings

    async def _withdraw(self, request: web.Request) -> web.Response:
        member, allowance = self._admit(request)
        with _changing(allowance):
            await self._contest.withdraw(member)
        return json_answer({"name": member.name})


@contextmanager
def _changing(allowance: _Allowance) -> Iterator[None]:
    if allowance.is_sending:
        raise Refused(429, "your last upload is still being checked", retry_after=1)
    if delay := allowance.uploads.delay():
        raise Refused(429, f"too many uploads; try again in {math.ceil(delay)} s", retry_after=delay)
    allowance.is_sending = True
    try:
        yield
    finally:
        allowance.is_sending = False


async def _body_of(request: web.Request) -> bytes:
    if (request.content_length or 0) > request.client_max_size:
        raise Refused(413, TOO_LARGE)
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await request.read()
    except web.HTTPRequestEntityTooLarge as error:
        raise Refused(413, TOO_LARGE) from error
    except TimeoutError as error:
        raise Refused(408, f"the request did not arrive within {PATIENCE_SECONDS} s") from error
    except (ConnectionError, web.RequestPayloadError, HttpProcessingError) as error:
        raise Refused(400, "the request is cut short or damaged") from error
