from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0002_access"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="left_behind",
            field=models.BooleanField(default=False),
        ),
    ]
