"""An archive on its way in. It is kept in rows, since each part may come to a different process."""

from django.conf import settings
from django.db import models


class Upload(models.Model):
    class Stage(models.TextChoices):
        SENDING = "sending"
        WAITING = "waiting"
        RESTORING = "restoring"
        DONE = "done"
        REFUSED = "refused"

    warden = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=32)  # chosen by the page, so that sending a part again doubles nothing
    size = models.BigIntegerField()
    received = models.BigIntegerField(default=0)
    copy = models.BooleanField(default=False)
    stage = models.CharField(max_length=16, choices=Stage, default=Stage.SENDING)
    percent = models.PositiveSmallIntegerField(default=0)  # of the restoring
    message = models.TextField(blank=True)  # how it ended
    sweep_after = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["warden", "key"], name="one_upload_a_key")]

    def __str__(self) -> str:
        return self.key


class UploadPart(models.Model):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="parts")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"A part of upload {self.upload_id}"
