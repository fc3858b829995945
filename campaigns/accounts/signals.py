from django.dispatch import Signal

# Sent with `warden` when some of their devices have just been signed out.
signed_out = Signal()
