from campaigns.site.demo import story
from campaigns.site.plugins import DemoPart
from campaigns.table import registry
from campaigns.table.plugins import Link

registry.add(
    Link("House rules", "house_rules", order=80, players=True),
    Link("Classes", "classes", order=82),
    Link("Your own tables", "own_tables", order=84, systems=("mothership",)),
    Link("Settings", "settings", order=90),
    DemoPart("folk", story.play, order=50),
)
