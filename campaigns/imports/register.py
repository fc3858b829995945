from campaigns.imports import party_store
from campaigns.table import registry
from campaigns.table.plugins import Link

registry.add(Link("Import", "imports:box", order=82), party_store.PARTY)
