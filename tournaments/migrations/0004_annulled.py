from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0003_match_left_behind"),
    ]

    operations = [
        migrations.AddField(
            model_name="team",
            name="annulled",
            field=models.BooleanField(default=False, verbose_name="matches annulled"),
        ),
    ]
