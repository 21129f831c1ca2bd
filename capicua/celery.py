"""The Celery application that the tasks belong to."""

import os
import ssl
from typing import Any

import django
from celery import Celery, signals
from django.apps import apps
from django.conf import settings
from django.utils.module_loading import autodiscover_modules

from capicua.environment import redis_url

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "capicua.settings")

QUEUE = "capicua:tasks"
# At most seven slow jobs run at once, so a quick one always finds a process.
WORKER_PROCESSES = 8
LONGEST_TASK_SECONDS = 30 * 60

# The Django fix-up would run the system checks, and connect to the database anew for each task.
app = Celery("capicua", fixups=[], task_cls="capicua.server.cluster.worker:ClaimedTask" if redis_url() else None)
app.set_default()

if redis_url():
    from capicua.server.cluster.worker import Presence

    app.steps["consumer"].add(Presence)
    app.conf.update(
        broker_url=settings.REDIS_URL,
        # Without these a Redis that hangs would hold a worker, or beat, for ever.
        broker_transport_options={"socket_timeout": 5, "socket_connect_timeout": 2, "socket_keepalive": True},
        # By default Celery would accept any certificate.
        broker_use_ssl={"ssl_cert_reqs": ssl.CERT_REQUIRED} if settings.REDIS_URL.startswith("rediss:") else False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_channel_error_retry=True,
        # Nothing is delivered twice or sent again on purpose: a job that is lost is still due, and beat finds it.
        task_acks_late=False,
        task_default_queue=QUEUE,
        task_publish_retry=False,
        task_time_limit=LONGEST_TASK_SECONDS,
        # It concerns only tasks acknowledged late, but Celery warns unless it is set.
        worker_cancel_long_running_tasks_on_connection_loss=True,
        worker_concurrency=WORKER_PROCESSES,
        worker_prefetch_multiplier=1,
        worker_enable_prefetch_count_reduction=False,
        worker_enable_remote_control=False,
        beat_scheduler="capicua.server.cluster.beat:DueScheduler",
    )


@signals.import_modules.connect
def _load_tasks(**signal: Any) -> None:
    if not apps.ready:
        django.setup()
    autodiscover_modules("tasks")


@signals.setup_logging.connect
def _keep_the_sites_logging(**signal: Any) -> None:
    """Celery sets up logging of its own unless this signal has a receiver."""
