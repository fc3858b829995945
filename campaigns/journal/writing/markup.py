"""Users' Markdown as HTML that runs nothing, and as Markdown that is safe in a blog.

Neither loads anything but the pictures that the reader is given.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from html import escape, unescape
from itertools import groupby

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

from campaigns.journal.writing import density, figures, passages
from campaigns.journal.writing.figures import FIGURE, Image
from campaigns.journal.writing.links import LINK, Link, PageIndex
from campaigns.journal.writing.passages import Run

LOG = "log:"  # `[words](log:SCENE)` leads to that scene's full log
_SAFE_ADDRESS = r"https?://|mailto:"
_OPENING = re.compile(r"!?\[")
_WORDS = r"[^\[\]\\]++|\\."
_LABEL = re.compile(rf"!?\[(?:{_WORDS}|\[(?:{_WORDS}|\[(?:{_WORDS})*+\])*+\])*+\]", re.DOTALL)


@dataclass(frozen=True)
class Reader:
    """What one reader may see of a text, and where its links take them."""

    page_index: PageIndex = field(default_factory=PageIndex)
    secrets: bool = False
    page_url: Callable[[str], str] | None = None
    logs: Mapping[str, str] = field(default_factory=dict)
    pictures: Mapping[str, Image] = field(default_factory=dict)  # by key; any other is left out


def _page_link(state: StateInline, silent: bool) -> bool:
    if not (match := LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        reader: Reader = state.env["reader"]
        link = Link.read(match)
        entry = reader.page_index.find(link.name)
        url = reader.page_url(entry.key) if entry and reader.page_url and not state.linkLevel else ""
        if url:
            state.push("link_open", "a", 1).attrs = {"href": url, "class": "page-link"}
        state.push("text", "", 0).content = reader.page_index.words(link)
        if url:
            state.push("link_close", "a", -1)
    state.pos = match.end()
    return True


def _figure(state: StateInline, silent: bool) -> bool:
    if not (match := FIGURE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        reader: Reader = state.env["reader"]
        token = state.push("figure", "", 0)
        token.content = reader.page_index.unlinked(match["caption"]).strip()
        token.meta = {"image": reader.pictures.get(match["key"])}
    state.pos = match.end()
    return True


def _stray_bracket(state: StateInline, silent: bool) -> bool:
    """Reads a bracket as text if it is not closed or nests three deep.

    The parser's own search for the closing bracket is slow.
    """
    opening = _OPENING.match(state.src, state.pos, state.posMax)
    if not opening or _LABEL.match(state.src, state.pos, state.posMax):
        return False
    if not silent:
        state.push("text", "", 0).content = state.src[state.pos]
    state.pos += 1
    return True


def _adapt(state: StateCore) -> None:
    """Turns h1 into h2, since the page has its own title.

    Other hosts' pictures and `log:` addresses become links.
    """
    for index, token in enumerate(state.tokens):
        if token.type == "paragraph_open":
            _set_apart(*state.tokens[index : index + 3])
        if token.tag == "h1":
            token.tag = "h2"
        if token.children:
            token.children = list(_adapt_inline(token.children, state.env["reader"]))


def _set_apart(opening: Token, inline: Token, closing: Token) -> None:
    """Makes a paragraph that holds only pictures into figures, each with its caption."""
    filled = [token for token in inline.children or () if token.type != "softbreak"]
    if not filled or any(token.type != "figure" and token.content != " " for token in filled):
        return
    opening.hidden = closing.hidden = True
    inline.children = [
        Token("html_inline", "", 0, content=_figure_html(image, token.content))
        for token in filled
        if (image := token.meta.get("image"))
    ]


def _figure_html(image: Image, caption: str) -> str:
    under = f"<figcaption>{escape(caption)}</figcaption>" if caption else ""
    return f'<figure><a href="{escape(image.address)}">{_image_html(image, caption)}</a>{under}</figure>\n'


def _image_html(image: Image, caption: str) -> str:
    size = f'width="{image.width}" height="{image.height}"'
    return f'<img loading="lazy" src="{escape(image.address)}" alt="{escape(caption or "Picture")}" {size}>'


def _adapt_inline(tokens: list[Token], reader: Reader) -> Iterable[Token]:
    dead_link = False
    for token in tokens:
        href = str(token.attrs.get("href", ""))
        if token.type == "figure":
            if image := token.meta["image"]:
                yield Token("html_inline", "", 0, content=_image_html(image, token.content))
        elif token.type == "image":
            yield Token("link_open", "a", 1, attrs={"href": token.attrs["src"]})
            yield Token("text", "", 0, content=f"Picture: {token.content}" if token.content else "Picture")
            yield Token("link_close", "a", -1)
        elif href.startswith(LOG):
            url = reader.logs.get(href.removeprefix(LOG))
            dead_link = not url
            if url:
                yield Token("link_open", "a", 1, attrs={"href": url, "class": "log-link"})
        elif dead_link:
            dead_link = token.type != "link_close"
        else:
            yield token


_parser = MarkdownIt("js-default", {"html": False, "breaks": True, "typographer": True, "maxNesting": 20})
_parser.disable("replacements")  # or "(c)" and "+-" in a note would turn into signs
_parser.inline.ruler.before("link", "page_link", _page_link)
_parser.inline.ruler.before("link", "figure", _figure)
_parser.inline.ruler.before("link", "stray_bracket", _stray_bracket)
_parser.core.ruler.push("adapt", _adapt)

_cleaner = nh3.Cleaner(
    tags={
        *("p", "br", "hr", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre", "code"),
        *("em", "strong", "s", "a", "ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td"),
        *("figure", "figcaption", "img"),
    },
    attributes={"a": {"href", "title"}, "ol": {"start"}, "img": {"src", "alt", "width", "height", "loading"}},
    allowed_classes={"a": {"page-link", "log-link"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="noreferrer",
)


def as_html(text: str, reader: Reader) -> Markup:
    # Only what this reader may see is weighed, so that the look of it tells nothing of the rest.
    if density.marks(text) > density.MOST_SHOWN:
        seen = passages.read(text, secrets=reader.secrets)
        if sum(density.marks(run.text) + density.OF_A_PASSAGE for run in seen) > density.MOST_SHOWN:
            return _unformatted(seen, reader)
    blocks = []
    for fold, group in groupby(passages.read(text, secrets=reader.secrets), lambda run: run.fold):
        body = "".join(
            _runs_as_html(runs, secret, reader) for secret, runs in groupby(group, lambda run: run.secret)
        )
        blocks.append(_folded(fold.title, body, reader) if fold else body)
    return Markup("".join(blocks))


def note_as_html(text: str, reader: Reader) -> Markup:
    """Like `as_html`, but a note of one line stays one line, whatever Warden's passages it has."""
    if not reader.secrets:
        return as_html(passages.public_note(text), reader)
    runs = passages.read(text, secrets=True)
    is_mixed = len({run.secret for run in runs}) == 2
    if not is_mixed or any(run.fold or "\n" in run.text for run in runs):
        return as_html(text, reader)
    words = [_cleaner.clean(_parser.renderInline(run.text, {"reader": reader})) for run in runs]
    marked = (
        f'<span class="secret-words">(Warden only: {html})</span>' if run.secret else html
        for run, html in zip(runs, words, strict=True)
    )
    return Markup(f"<p>{' '.join(marked)}</p>\n")


def _unformatted(runs: list[Run], reader: Reader) -> Markup:
    """The words as they were typed. A spoiler anywhere folds them all away."""
    words = reader.page_index.unlinked(FIGURE.sub("", passages.write(runs)))
    html = "<p>{}</p>\n".format(escape(words).replace("\n", "<br>\n"))
    return Markup(_folded("", html, reader) if any(run.fold for run in runs) else html)


def _runs_as_html(runs: Iterable[Run], secret: bool, reader: Reader) -> str:
    html = "".join(_cleaner.clean(_parser.render(run.text, {"reader": reader})) for run in runs)
    if secret:
        return f'<div class="warden-only"><p class="passage-label">Warden only</p>\n{html}</div>\n'
    return html


def _folded(title: str, body: str, reader: Reader) -> str:
    summary = escape(f"Spoiler: {reader.page_index.unlinked(title)}" if title else "Spoiler")
    return f'<details class="spoiler"><summary>{summary}</summary>\n\n{body}\n\n</details>\n'


def as_text(text: str, reader: Reader) -> str:
    """The bare words, for searching."""
    return " ".join(unescape(re.sub(r"<[^>]*>", "", as_html(figures.as_captions(text), reader))).split())


def as_markdown(text: str, reader: Reader) -> str:
    """Ordinary Markdown, for a blog that knows nothing of passages or pages and would obey raw HTML."""
    blocks = []
    for run in passages.read(text, secrets=False):
        body = _portable_with_pictures(run.text, reader)
        blocks.append(_folded(run.fold.title, body, reader).strip() if run.fold else body)
    return "\n\n".join(blocks) + "\n"


def _portable_with_pictures(text: str, reader: Reader) -> str:
    # The others go first, so that the words on either side of one are made safe together.
    text = FIGURE.sub(lambda match: match[0] if match["key"] in reader.pictures else "", text)
    pieces, start = [], 0
    for match in FIGURE.finditer(text):
        if image := reader.pictures.get(match["key"]):
            caption = _portable(literal(reader.page_index.unlinked(match["caption"])), reader)
            pieces += [_portable(text[start : match.start()], reader), f"![{caption}]({image.address})"]
            start = match.end()
    return "".join(pieces) + _portable(text[start:], reader)


def _portable(text: str, reader: Reader) -> str:
    """Markdown with page and log links resolved, and raw HTML, pictures and unsafe links escaped."""

    def log_link(match: re.Match[str]) -> str:
        return f"{match[1]}({url})" if (url := reader.logs.get(match[2])) else ""

    text = LINK.sub(lambda match: literal(reader.page_index.words(Link.read(match))), text)
    text = re.sub(rf"( ?\[[^\[\]]*\])\({LOG}([^()\s]*)\)", log_link, text)
    text = re.sub(rf"<((?:{_SAFE_ADDRESS})[^\s<>()\[\]]*)>", r"[\1](\1)", text)
    text = re.sub(r"\\?<", "&lt;", text)
    text = re.sub(r"(?<!!)!+\[", "[", text)
    text = re.sub(r"\{(?=[:{%])", "&#123;", text)  # some blogs read these as attributes or templates
    return re.sub(rf"\]([(:])(?!\s*(?:{_SAFE_ADDRESS}))", r"]\\\1", text)


def literal(text: str) -> str:
    """Plain words, such as a character's name, written so that Markdown leaves them alone."""
    if passages.has_marks(text := " ".join(text.split())):
        text = text.replace("：", ":")  # which can be escaped
    text = re.sub(r"[\\`*_\[\]<~|]|&(?=#?\w+;)|[:;](?=[:;]| [:;])|(?<!\w)[:;](?=\w)", r"\\\g<0>", text)
    return re.sub(r"^(\d+(?=[.)] )|(?=[#>+=-]))", r"\1\\", text)
