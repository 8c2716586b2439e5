"""Printing a page to PDF in a real browser, and measuring what comes out."""

import io
import os
from pathlib import Path

from pypdf import PdfReader

MM = 72 / 25.4
PAPERS = {"A4": (210, 297), "Letter": (215.9, 279.4)}

# Whatever spills out of its box, or off its paper.
SPILT = """[...document.querySelectorAll("[data-fit], .papers > :not(h1), .summary section")]
    .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.className + ": " + box.textContent.trim().slice(0, 60))"""


class Printer:
    def __init__(self, browser, server, person=None):
        context, self.root, self.faults = browser.new_context(color_scheme="dark"), server.url, []
        if person:
            cookie = person.client.cookies["sessionid"]
            context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": server.url}])
            self.root += person.url
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))

    def open(self, path):
        assert self.page.goto(self.root + path).ok
        self.page.wait_for_selector("body[data-fitted]")
        assert not (spilt := self.page.evaluate(SPILT)), spilt
        assert not self.faults, self.faults
        return self

    def pages(self, name, paper="A4"):
        """Set PRINTED to a folder to keep the PDFs and look at them."""
        pdf = self.page.pdf(format=paper, prefer_css_page_size=True)
        if folder := os.environ.get("PRINTED"):
            Path(folder, f"{name}-{paper}.pdf").write_bytes(pdf)
        return PdfReader(io.BytesIO(pdf)).pages


def size(page):
    return float(page.mediabox.width) / MM, float(page.mediabox.height) / MM


def words(page):
    """Without spaces or case, which kerning and small capitals do not keep."""
    return bare(page.extract_text())


def bare(text):
    return "".join(text.split()).casefold().replace("ﬁ", "fi").replace("ﬂ", "fl")


def squares(page):
    """The (left, top, side) in millimetres of each outlined square over a centimetre wide."""
    found, last = [], []

    def visit(operator, operands, matrix, _):
        if operator == b"S" and last:
            found.append(last[0])
        last.clear()
        if operator == b"re":
            x, y, width, height = map(float, operands)
            across, down = abs(width * matrix[0]) / MM, abs(height * matrix[3]) / MM
            if across > 10 and abs(across - down) < 0.05:
                top = float(page.mediabox.height) - (y * matrix[3] + matrix[5])
                last.append(((x * matrix[0] + matrix[4]) / MM, top / MM, across))

    page.extract_text(visitor_operand_before=visit)
    return found
