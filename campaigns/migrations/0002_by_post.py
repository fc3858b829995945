from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0001_initial")]

    operations = [
        migrations.AddField(model_name="campaign", name="by_post", field=models.BooleanField(default=False)),
        migrations.AddField(
            model_name="campaign", name="deadline_hours", field=models.PositiveIntegerField(default=48)
        ),
        migrations.AddField(
            model_name="campaign",
            name="missing_slip",
            field=models.CharField(
                choices=[("nothing", "Nothing"), ("same", "The same again")], default="nothing", max_length=16
            ),
        ),
    ]
