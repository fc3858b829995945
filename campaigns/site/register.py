from campaigns.engine.events import Role
from campaigns.site.demo import alone, handouts, story
from campaigns.site.plugins import DemoPart
from campaigns.table import registry
from campaigns.table.plugins import Link, Panel

registry.add(
    Link("House rules", "house_rules", order=80, players=True),
    Link("Classes", "classes", order=82),
    Link("Your own tables", "own_tables", order=84, systems=("mothership",)),
    Link("Settings", "settings", order=90),
    Panel("try_alone", alone.offer, "site/try_alone.html", {Role.WARDEN: "main"}, order=26),
    DemoPart("folk", story.play, order=50),
    DemoPart("folk", handouts.for_the_folk_tale, order=90),
    DemoPart("mothership", handouts.for_the_long_haul, order=90),
)
