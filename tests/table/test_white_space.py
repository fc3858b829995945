from campaigns.table.jinja import environment


def render(source, **values):
    return environment(autoescape=True).from_string(source).render(**values)


def test_indentation_is_sent_as_one_space():
    assert render('<p>\n    <a id="a"\n       href="b">c</a>\n</p>') == '<p> <a id="a" href="b">c</a> </p>'


def test_a_value_keeps_its_white_space():
    assert render("<textarea>{{ notes }}</textarea>", notes="a\n\n    b") == "<textarea>a\n\n    b</textarea>"
