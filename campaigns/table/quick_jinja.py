"""Jinja with short cuts for what a push does thousands of times, which save two fifths of its rendering.

The HTML is the same. They lean on Jinja's internals, so tests/table/test_quick_jinja.py compares the two.
"""

from collections.abc import MutableMapping
from functools import lru_cache
from types import FunctionType
from typing import Any

from jinja2 import Environment, Template
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

_SHORT = 100  # characters
_DICT_ATTRIBUTES = frozenset(dir(dict))
_escape_again = lru_cache(maxsize=8192)(escape)


def _escape(value: object) -> Markup:
    """Most values are the same few names and numbers, and making a `Markup` is slow."""
    if type(value) is Markup:
        return value
    if (type(value) is str and len(value) <= _SHORT) or type(value) is int:
        return _escape_again(value)
    return escape(value)


class _Template(Template):
    @classmethod
    def from_code(cls, *args: Any, **kwargs: Any) -> Template:
        template = super().from_code(*args, **kwargs)
        template.root_render_func.__globals__["escape"] = _escape
        return template


class _Context(Context):
    def call(self, callee: Any, /, *args: Any, **kwargs: Any) -> Any:
        # Jinja would work out at every call what a macro or a plain function is to be passed.
        if type(callee) is Macro:
            args = (self.eval_ctx, *args)
        elif type(callee) is not FunctionType or callee.__dict__:
            return super().call(callee, *args, **kwargs)
        kwargs.pop("_block_vars", None)
        kwargs.pop("_loop_vars", None)
        return callee(*args, **kwargs)


class QuickEnvironment(Environment):
    context_class = _Context
    template_class = _Template

    def getattr(self, obj: Any, attribute: str) -> Any:
        # Jinja looks in a dict only after an AttributeError.
        if type(obj) is dict and attribute in obj and attribute not in _DICT_ATTRIBUTES:
            return obj[attribute]
        try:
            return getattr(obj, attribute)
        except AttributeError:
            return super().getattr(obj, attribute)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own ChainMap is walked afresh at every render and every import.
        return {**self.globals, **(d or {})}
