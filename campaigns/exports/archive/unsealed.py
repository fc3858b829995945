"""Takes face-down slips out of a round's record, since not even the Warden's download may show them."""

from msgspec.structs import replace

from campaigns.table.records import RoundRecord


def without_secrets(record: RoundRecord) -> RoundRecord:
    """The record with only what has been revealed. A stage with face-down slips starts over, dice and all."""
    open_stages = {slip.stage for slip in record.slips.values() if not slip.face_up}
    closings = [
        closing for closing in record.closings if not (closing.pending and closing.stage in open_stages)
    ]
    faces = record.faces
    if len(closings) < len(record.closings):
        seen = {die.key for closing in closings for die in closing.dice}
        faces = {key: face for key, face in faces.items() if key in seen}
    return RoundRecord(
        attempt=record.attempt,
        slips={
            key: replace(slip, seen_by=(), whispers={}, terms=None, seat="")
            for key, slip in record.slips.items()
            if slip.face_up
        },
        locked=[stage for stage in record.locked if stage not in open_stages],
        closings=closings,
        faces=faces,
        rulings=record.rulings,
    )
