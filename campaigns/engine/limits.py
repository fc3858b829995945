"""The limits that all of Facedown shares. One that belongs to a single feature stands beside its code."""

SEATS = 30
SEAT_REQUESTS = 30
LIVING_CHARACTERS = 10  # that one seat takes without asking
CHARACTERS_WITH_THE_DEAD = 40
CREATURES = 200
SHIPS = 12
DEADLINE_HOURS = 720

EXPRESSION_LENGTH = 200
DICE = 200
SIDES = 1_000
DICE_TO_KEEP_FROM = 30
SIDES_TO_KEEP_FROM = 100

NAME = 80
SHEET_LINE = 160  # a weapon, a skill or a condition, as it is typed
NOTE = 10_000
REPORT = 200_000
FORMATTING_MARKS = 15_000
PLAYERS_NOTES = 1_000  # of one player in a session
PLAYERS_PAGES = 200
PAGES = 5_000
MEMORY = 300
MEMORIES = 3  # of one player for a session

UPLOAD_BYTES = 20 * 2**20
ARCHIVE_BYTES = 500 * 2**20
REQUEST_BYTES = 2**20
MESSAGE_BYTES = 64 * 2**10

GUESSES_A_MINUTE = 10
ACTIONS_A_SECOND = 20
ACTIONS_AN_HOUR = 3_000
WARDEN_ACTIONS_A_SECOND = 100
SOCKETS = 24  # of one seat, or of the Warden at one table
SCREEN_SOCKETS = 60
