"""Takes the HTML and Markdown off text, leaving the hints that help to find a name."""

import html
import re

from msgspec import Struct

from campaigns.imports.readers.decoding import plain

# The standard library's HTML parser takes quadratic time on unclosed tags, and only the text is wanted here.
_TAG = re.compile(r"<(?:(/?)([a-zA-Z][a-zA-Z0-9]*+)((?:\s[^<>]*+)?)/?|[!?][^<>]*+)>")
_SECRET = re.compile(r"""class\s?=\s?["']?[^"'=]{0,200}?\bsecret\b""", re.IGNORECASE)
_BLOCKS = {"p", "div", "br", "li", "tr", "table", "section", "ul", "ol", "hr", "dt", "blockquote"}
_UNSEEN = {"script", "style", "title"}
_FOUNDRY_LINK = re.compile(r"@\w{1,20}\[[^\[\]]{0,300}\]\{([^{}]{0,200})\}")
_FOUNDRY_ROLL = re.compile(r"\[\[(?:/\w{1,10} )?([^\[\]]{0,100})\]\](?:\{([^{}]{0,100})\})?")


def is_html(text: str) -> bool:
    return bool(re.search(r"</(?:p|div|td|b|strong|li|h[1-6]|span|body)>", text, re.IGNORECASE))


def split_secrets(source: str) -> tuple[str, str]:
    """The public text of some HTML, and the text of its secret sections. One left open runs to the end."""
    source = _FOUNDRY_ROLL.sub(lambda found: found[2] or found[1], _FOUNDRY_LINK.sub(r"\1", source))
    public, secret = list[str](), list[str]()
    secret_tag, depth, position = "", 0, 0
    for tag in _TAG.finditer(source):
        name = (tag[2] or "").lower()
        text = source[position : tag.start()] + _stands_for(name, bool(tag[1]), markdown=False)
        (secret if depth else public).append(text)
        position = tag.end()
        if depth and name == secret_tag:
            depth += -1 if tag[1] else 1
        elif not depth and not tag[1] and _SECRET.search(tag[3] or ""):
            secret_tag, depth = name, 1
    (secret if depth else public).append(source[position:])
    return _lines("".join(public)), _lines("".join(secret))


def html_as_markdown(source: str) -> str:
    parts, position, unseen, in_row = [], 0, "", False
    for tag in _TAG.finditer(source):
        name, closing = (tag[2] or "").lower(), bool(tag[1])
        text = "" if unseen else source[position : tag.start()]
        in_row = not closing if name == "tr" else in_row and name != "table"
        mark = _stands_for(name, closing, markdown=True)
        if in_row and name != "tr":
            text, mark = text.replace("\n", " "), mark.replace("\n", " ")
        parts.append(text + mark)
        unseen = ("" if closing else name) if name in _UNSEEN else unseen
        position = tag.end()
    return _lines("".join(parts) + source[position:])


def _stands_for(name: str, closing: bool, markdown: bool) -> str:
    """The text that takes a tag's place."""
    if re.fullmatch("h[1-6]", name):
        return "\n# " if markdown and not closing else "\n"
    if name in ("td", "th"):
        return "| " if markdown and not closing else " "
    if name in ("b", "strong"):
        return "**" if markdown else ""
    return "\n" if name in _BLOCKS else " " if name == "dd" else ""


def _lines(text: str) -> str:
    lines = (" ".join(line.split()) for line in plain(unescaped(text)).split("\n"))
    return "\n".join(filter(None, lines))


def unescaped(text: str) -> str:
    return re.sub(r"&#?\w{1,10};", lambda found: html.unescape(found[0]), text)


class Stripped(Struct, frozen=True):
    """Text without its markup, and the phrases that were bold.

    Headings still start with "# ", and table rows with "|".
    """

    text: str
    bold: frozenset[str]


_BOLD = re.compile(r"(?<![\w*])(\*\*|__|''')\*?(\w[^*_\n]{0,80}?)\*?\1")
_STRIP = (
    (re.compile(r"\\([\[\]*_#|+().-])"), r"\1"),
    (re.compile(r"^ *+(?:> ?)++(?:\[![\w-]{1,30}\][+-]?)?", re.MULTILINE), ""),
    (re.compile(r"!\[[^\[\]\n]{0,200}\]\([^()\n]{0,500}\)|!\[\[[^\[\]\n]{0,200}\]\]"), ""),
    (re.compile(r"\[([^\[\]\n]{1,200})\]\((?:[^()\s]{0,300}[/#]|[^()\s]{0,300}\.md)[^()\n]{0,500}\)"), r"\1"),
    (re.compile(r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]|\n]{1,200})\]\]"), r"\1"),
    (re.compile(r"^ *+(?:#{1,6} |={2,6})([^=\n]*+)=*+ *+$", re.MULTILINE), r"# \1"),
    (re.compile(r"^ *+\* ", re.MULTILINE), "- "),
    (re.compile(r"(?<=\d)\*(?=\d)|(?<=\d) \* (?=\d)"), "×"),
    # Basic Fantasy's adventures give each creature's hp a line of boxes to tick.
    (re.compile(r"(?<=\d) [☐□❑][ ☐□❑]*+\s*+(?=\d+ [☐□❑])"), ", "),
    (re.compile(r"(?<=\d) [☐□❑][ ☐□❑]*+"), ""),
    (re.compile(r"<br ?/?>", re.IGNORECASE), " "),
    (re.compile(r"\*++|`++|'{3,}+|(?<![^\W_])_++|(?<!_)_++(?![^\W_])|\\$", re.MULTILINE), ""),
    (re.compile(r"(?<=[a-z]{2})-\n(?=[a-z]{2})"), ""),
    (re.compile(r"  ++"), " "),
    (re.compile(r"^ | $", re.MULTILINE), ""),
)


def strip_markdown(text: str) -> Stripped:
    text = html_as_markdown(text) if is_html(text) else plain(unescaped(text))
    bold = frozenset(found[2].strip(" :.") for found in _BOLD.finditer(text))
    for pattern, replacement in _STRIP:
        text = pattern.sub(replacement, text)
    return Stripped(text, bold)
