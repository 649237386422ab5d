"""What a reader does on a report's page."""

import base64
import gzip
import json
import re
from pathlib import Path

REPORT = Path("report.html")


def go_to(page, turn):
    page.locator("#time").fill(str(turn))


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def linked_line(page, row):
    row.locator(".place").click()
    line = page.inner_text("#source .here")
    page.keyboard.press("Escape")
    return line.strip()


def pixel_of(page, x, z):
    """Where the map shows a place, as Playwright takes a position."""
    return dict(zip("xy", page.evaluate("([x, z]) => camera.projection()(x, z)", [x, z]), strict=True))


def colour_at(page, x, z):
    script = "({x, y}) => [...byId('map').getContext('2d').getImageData(x, y, 1, 1).data]"
    return page.evaluate(script, pixel_of(page, x, z))[:3]


def pointed_at(page, x, z):
    page.hover("#map", position=pixel_of(page, x, z))
    return page.inner_text("#pointed")


def recorded():
    packed = re.search(r'<script id="data"[^>]*>([^<]*)', REPORT.read_text(encoding="utf-8"))[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))
