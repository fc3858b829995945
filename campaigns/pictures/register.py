"""What the pictures add to the table."""

from campaigns.pictures import portraits
from campaigns.table import registry

registry.add(*portraits.PLUGINS)
