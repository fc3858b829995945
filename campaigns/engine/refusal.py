"""The exception for bad input, raised by rules, readers and commands alike."""


class Refused(Exception):
    """Input that cannot be accepted.

    The message is for whoever gave it, and `field` says where to show it.
    """

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.field = field
