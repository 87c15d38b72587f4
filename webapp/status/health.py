"""For load balancers and container engines. They need no account, so they give verdicts and nothing else."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from webapp.status.checks import Health, check_database, check_disk, check_redis


@login_not_required
@require_safe
def alive(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"alive": True})


@login_not_required
@require_safe
def ready(request: HttpRequest) -> JsonResponse:
    checks = [check_database(), check_disk(), check_redis()]
    is_ready = all(check.health != Health.DOWN for check in checks)
    verdicts = {check.name: check.health for check in checks}
    return JsonResponse({"ready": is_ready, **verdicts}, status=200 if is_ready else 503)
