"""The Celery application that the tasks belong to."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "capicua.settings")

# The Django fix-up would run the system checks and close connections around each task; the dispatcher sees to those.
app = Celery("capicua", fixups=[])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
