from django.db import migrations, models

import campaigns.table.models


class Migration(migrations.Migration):
    dependencies = [("table", "0001_initial")]

    operations = [
        migrations.RenameField(model_name="table", old_name="board", new_name="small_pieces"),
        migrations.AddField(model_name="table", name="order", field=models.TextField(default="[]")),
        migrations.AddField(
            model_name="table",
            name="stamp",
            field=models.CharField(default=campaigns.table.models.new_stamp, max_length=32),
        ),
    ]
