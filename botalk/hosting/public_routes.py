"""What anyone may ask for: the page, the map, the latest turn and the scores.

A client asks for what follows the last thing that it got, and the answer waits until there is some. So
nothing queues for a client that is slow, and any proxy can carry it.
"""

import re
from importlib.resources import files

from aiohttp import web

from botalk.hosting.answers import Refused, json_answer
from botalk.hosting.contest import Contest
from botalk.hosting.saved import scores_csv
from botalk.hosting.views import Frame, map_of

POLL_SECONDS = 20
_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css"}


def after_of(request: web.Request) -> int:
    text = request.query.get("after", "0")
    if not re.fullmatch("[0-9]{1,18}", text):
        raise Refused(400, "`after` must be a whole number")
    return int(text)


class PublicRoutes:
    def __init__(self, contest: Contest) -> None:
        self._contest, self._frame = contest, Frame(contest)
        self._page = {
            each.name: (each.read_bytes(), kind)
            for each in (files("botalk.hosting") / "page").iterdir()
            if (kind := _TYPES.get(each.name.rpartition(".")[2]))
        }

    def table(self) -> list[web.RouteDef]:
        return [
            web.get("/", self._file),
            web.get("/page/{name}", self._file),
            web.get("/api/map", self._map),
            web.get("/api/world", self._world),
            web.get("/scores.csv", self._scores),
        ]

    async def _file(self, request: web.Request) -> web.Response:
        found = self._page.get(request.match_info.get("name", "page.html"))
        if found is None:
            raise Refused(404, "not found")
        return web.Response(body=found[0], content_type=found[1], charset="utf-8")

    async def _map(self, _request: web.Request) -> web.Response:
        return json_answer(map_of(self._contest))

    async def _world(self, request: web.Request) -> web.Response:
        news = self._contest.news
        await news.after(after_of(request), POLL_SECONDS)
        if self._frame.number != news.number:
            self._frame = Frame(self._contest)
        if "gzip" not in request.headers.get("Accept-Encoding", ""):
            return json_answer(self._frame.json)
        response = json_answer(self._frame.gzipped)
        response.headers["Content-Encoding"] = "gzip"
        return response

    async def _scores(self, _request: web.Request) -> web.Response:
        return web.Response(text=scores_csv(self._contest.results), content_type="text/csv")
