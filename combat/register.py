from campaigns import registry
from combat import models, mothership
from combat.old_school import system
from combat.prep import at_table

registry.add_models(models.Foe, models.Fight)
mothership.register()
system.register()
at_table.register()
