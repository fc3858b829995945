from campaigns.journal.models import Note


def test_a_phone_with_two_characters_chooses_which_signs_a_note(table):
    assert 'name="by"' not in table.alice.panels()["journal"]
    pip = table.join("Pip", table.alice.client).id
    assert f'value="{pip}"' in table.alice.panels()["journal"]
    for by in (pip, "", table.bob.id):
        table.alice.do("note", text="I kept the key", by=by)
    assert [note.author_name for note in Note.objects.order_by("id")] == ["Pip", "Alice", "Alice"]
