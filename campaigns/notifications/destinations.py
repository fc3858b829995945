"""Turning notifications on and off, and who may still have them."""

from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.accounts.addresses import public_origin
from campaigns.accounts.wardens import signed_in_by
from campaigns.notifications import outbox
from campaigns.notifications.models import Audience, Destination
from campaigns.table.changing import changing
from campaigns.table.models import Device


@dataclass(frozen=True)
class Owner:
    """Whose destination it is: one browser's, or the campaign's. Each has at most one."""

    campaign_id: str
    audience: Audience
    device: Device | None = None
    session: str = ""

    def destinations(self) -> QuerySet[Destination]:
        return Destination.objects.filter(**vars(self))


def turn_on(owner: Owner, address: str, origin: str, keys: dict[str, str] | None = None) -> None:
    with changing(owner.campaign_id) as state:
        owner.destinations().delete()
        # A browser that has signed in again has the same address under a new session.
        state.campaign.destinations.filter(audience=owner.audience, address=address).delete()
        Destination.objects.create(**vars(owner), address=address, origin=origin, keys=keys or {})
        outbox.start_watching(state)


def turn_off(owner: Owner) -> None:
    with changing(owner.campaign_id):
        owner.destinations().delete()


def still_admitted(destination: Destination) -> bool:
    """Whether the browser could still open the table: its seat plays someone, or its Warden is signed in."""
    if destination.device:
        return bool(destination.device.seat.characters)
    if destination.audience == Audience.WARDEN:
        return signed_in_by(destination.session) == destination.campaign.warden_id
    return True


def link_origin(destination: Destination) -> str:
    return public_origin() or destination.origin
