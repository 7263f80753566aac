"""Reads each format back as its user would see it."""

import io
import json
from html.parser import HTMLParser

from markdown_it import MarkdownIt
from pypdf import PdfReader

import muster


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def pages(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def squeezed(text):
    return "".join(text.split())


def read_back(thing, format, **layout):
    """The text that a reader of this format would see."""
    output = muster.export(thing, format, **layout)
    if format == "pdf":
        return "".join(page.extract_text() for page in pages(output))
    if format in ("html", "markdown"):
        page = Page(output if format == "html" else MarkdownIt().render(output))
        assert not page.tags & {"script", "a", "link", "img"}
        return page.text
    if format == "foundry":
        actor = json.loads(output)
        prose = Page("".join(actor["system"][key] for key in ("description", "bio", "notes")))
        assert prose.tags == {"p"}
        names = [actor["name"], *(item["name"] for item in actor["items"])]
        return " ".join([*names, prose.text.replace("\u2060", "")])
    return output


def shows(thing, format, *texts, **layout):
    """Those of the texts that a reader would find, in any case and however the lines break."""
    seen = squeezed(read_back(thing, format, **layout)).casefold()
    return [text for text in texts if squeezed(text).casefold() in seen]
