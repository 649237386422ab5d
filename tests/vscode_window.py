"""What a user does and sees in a window of VS Code. Every step waits for its effect."""

import time

# Only so that a step which never happens fails its test.
PATIENCE = 120
# Each script reads the page at one instant, since the editor draws its lines anew at any time.
_COLOURS = r"""places => places.map(([line, word]) => {
    const has = (element, text) => element.textContent.replaceAll("\u00a0", " ").includes(text);
    const pieces = [...document.querySelectorAll(".editor-instance .view-line span > span")];
    const piece = pieces.find(each => has(each.parentElement, line) && has(each, word));
    return piece ? getComputedStyle(piece).color : null;
})"""
_UNDERLINED = """severity => [...document.querySelectorAll(`.squiggly-${severity}`)].map(squiggle => {
    const box = squiggle.getBoundingClientRect(), middle = box.top + box.height / 2;
    const [first, last] = [box.left + 1, box.right - 1].map(x => document.caretRangeFromPoint(x, middle));
    first.setEnd(last.endContainer, last.endOffset);
    return first.toString();
})"""

_STOPPED_LINE = r"""() => {
    const box = document.querySelector(".debug-top-stack-frame-line")?.getBoundingClientRect();
    const lines = [...document.querySelectorAll(".editor-instance .view-line")];
    const line = box && lines.find(each => Math.abs(each.getBoundingClientRect().top - box.top) < 2);
    return line ? line.textContent.replaceAll("\u00a0", " ") : "";
}"""


class Window:
    def __init__(self, page, project):
        self.page, self.project = page, project
        self.press, self.type = page.keyboard.press, page.keyboard.type
        page.set_default_timeout(PATIENCE * 1000)

    def see(self, selector, text=None):
        """The first such element, once there is one."""
        found = self.page.locator(selector, has_text=text).locator("visible=true").first
        found.wait_for()
        return found

    def see_no(self, selector, text=None):
        self.page.locator(selector, has_text=text).locator("visible=true").first.wait_for(state="detached")

    def until(self, condition):
        """For what Playwright cannot wait for itself, such as a file."""
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            self.page.wait_for_timeout(50)

    def trust(self):
        self.page.locator(".part.banner").get_by_text("Manage").click()
        self.page.get_by_role("button", name="Trust", exact=True).click()
        self.see(".workspace-trust-header", "You trust this folder")
        self.page.get_by_role("button", name="Close Modal Editor").click()

    def run(self, command):
        self.press("F1")
        self.see(".quick-input-box input").fill(f">{command}")
        self.choose(".quick-input-list", command)

    def open(self, name):
        self.page.get_by_role("tree", name="Files Explorer").get_by_text(name, exact=True).dblclick()
        self.see_file(name)

    def see_file(self, name):
        self.see(f'.editor-instance > .monaco-editor.focused[data-uri$="/{name}"] .view-line')

    def go_to(self, name, place):
        """Opens a file with the cursor at the ‸ of `place`, which is a piece of its saved text."""
        text = (self.project / name).read_text(encoding="utf-8")
        before = text[: text.index(place.replace("‸", "")) + place.index("‸")].split("\n")
        line, column = len(before), len(before[-1]) + 1
        self.open(name)
        self.press("Control+g")
        self.see(".quick-input-box input").fill(f":{line}:{column}")
        self.see(".quick-input-list .monaco-list-row", f"line {line} at column {column}")
        self.press("Enter")
        self.see_file(name)
        self.page.get_by_role("button", name=f"Ln {line}, Col {column}", exact=True).wait_for()

    def line(self, text):
        return self.see(".editor-instance .view-line", text)

    def colours(self, *places):
        """A place is a part of a line, and a word on that line. One that is not shown gives None."""
        return self.page.evaluate(_COLOURS, list(map(list, places)))

    def underlined(self, severity):
        """The text above each squiggle."""
        return self.page.evaluate(_UNDERLINED, severity)

    def stopped_line(self):
        """The text of the line that the debugger marks, if it marks one."""
        return self.page.evaluate(_STOPPED_LINE)

    def point_at(self, line, word):
        self.line(line).locator("span > span", has_text=word).first.hover()

    def choose(self, selector, text):
        """Takes a row of a pop-up list, which must be the one that it offers first."""
        self.see(f"{selector} .monaco-list-row.focused", text)
        self.press("Enter")
