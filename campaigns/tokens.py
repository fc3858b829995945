"""Random ids, tokens and join codes. Ids are not counted, so a hidden piece leaves no gap to notice."""

import random
import secrets

from django.utils.crypto import get_random_string

source: random.Random = random.SystemRandom()

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ"  # without I, L and O, which are misread across a room
CODE_LENGTH = 6


def new_id() -> str:
    return f"{source.getrandbits(48):012x}"


def new_token() -> str:
    return secrets.token_urlsafe(16)


def new_code() -> str:
    return get_random_string(CODE_LENGTH, CODE_LETTERS)
