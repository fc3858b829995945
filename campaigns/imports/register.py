from campaigns.imports import adding
from campaigns.table import registry
from campaigns.table.plugins import Link

registry.add(Link("Import", "imports:box", order=82), adding.PARTY)
