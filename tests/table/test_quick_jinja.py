"""The short cuts give what Jinja itself would."""

import pytest
from jinja2 import Environment, pass_context
from markupsafe import Markup

from campaigns.engine.events import Role
from campaigns.table.quick_jinja import QuickEnvironment

TEMPLATE = """
{% macro box(text, class="") %}<p class="{{ class }}">{{ text }}{{ caller() if caller }}</p>{% endmacro %}
{% for value in values %}
  {% set seen = value %}{% set block %}<i>{{ value }}</i>{% endset %}
  {{ value }} {{ box(value, class=value) }} {{ block }} {{ same(value) }} {{ peek("seen") }}
  {% call box(value ~ "<") %}{{ value }}{% endcall %}
{% endfor %}
{{ view.name }} {{ view.items() | length }} {{ view.absent is undefined }}
"""


@pytest.mark.parametrize("text", ["<b a=\"1\" b='2'>&", "<script>" * 100])
def test_values_are_written_and_escaped_as_jinja_would(text):
    given = {
        "values": [Markup(text), text, Markup(text), 1, True, 1.0, "1", None, Role.WARDEN, [text]],
        "view": {"name": text, "items": []},
        "same": lambda value: value,
        "peek": pass_context(lambda context, name: context[name]),
    }
    quick, plain = (kind(autoescape=True).from_string(TEMPLATE) for kind in (QuickEnvironment, Environment))
    assert quick.render(given) == plain.render(given)
