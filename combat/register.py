"""Each of combat's three parts plugs itself in when it is imported."""

import combat.mothership.register
import combat.old_school.register
import combat.prep.register  # noqa: F401
