from campaigns.talk.models import Message


def key_of(text):
    return Message.objects.get(text=text).key


def whisper(sender, text, *to, **data):
    """A player's goes to the Warden alone, unless `to` names the players of a group."""
    return sender.do("whisper", text=text, to=[player.id for player in to or [sender]], **data)


def all_of(person):
    """All that a viewer is given, with every page of the talk's dialog that a test fills."""
    given = person.cast.everything_for(person)
    if person is not person.cast.screen:
        given += [person.dialog("talk", about) for about in ("all 2", "whispers")]
    return "".join(given)
