import msgspec
from django.db import models

from campaigns.models import Campaign
from campaigns.questions.rules.question import Wording
from campaigns.tokens import new_id


class PreparedQuestion(models.Model):
    """A question that the Warden has written ahead. Asking it copies it to the board."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="prepared_questions")
    key = models.SlugField(max_length=32, default=new_id, db_index=False)
    stored_wording = models.TextField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.wording.text

    @property
    def wording(self) -> Wording:
        return msgspec.json.decode(self.stored_wording, type=Wording)

    @wording.setter
    def wording(self, wording: Wording) -> None:
        self.stored_wording = msgspec.json.encode(wording).decode()
