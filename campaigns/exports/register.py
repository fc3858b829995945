from campaigns.table import registry
from campaigns.table.plugins import Link

registry.add(Link("Downloads", "exports:rounds", order=92), Link("Archive", "archive", order=95))
