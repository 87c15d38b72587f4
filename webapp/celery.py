"""The one Celery task. With Redis the workers receive it; without, a worker polls the table and calls it."""

from celery import Celery
from django.conf import settings

app = Celery("quiltwork", broker=settings.REDIS_URL or "memory://")
app.conf.update(
    task_default_queue="quiltwork",
    task_ignore_result=True,
    # A worker reserves no second message while it works, so an idle one can take it. If that makes a
    # message arrive twice, the second finds the job's row claimed.
    task_acks_late=True,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    worker_enable_remote_control=False,
    broker_connection_max_retries=None,
    broker_transport_options={"max_retries": 0, "socket_connect_timeout": 2, "socket_timeout": 2},
)


@app.task(name="quiltwork.take_turn")  # type: ignore[untyped-decorator]
def take_turn(job_id: int) -> None:
    from webapp.jobs.workers import take_turn_patiently

    take_turn_patiently(job_id)
