from contextlib import suppress

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from retrieval.errors import InputError
from webapp.jobs.models import ACTIVE, Job, State
from webapp.jobs.queue import cancel_job, readable_jobs
from webapp.projects.access import can_edit, current_project, enter_project


@require_safe
def job_list(request: HttpRequest) -> HttpResponse:
    jobs = current_project(request).jobs
    page = Paginator(jobs.exclude(state__in=ACTIVE), 30).get_page(request.GET.get("page"))
    return render(request, "jobs/list.html", {"active": jobs.filter(state__in=ACTIVE), "page": page})


@require_safe
def follow(request: HttpRequest, pk: int) -> HttpResponse:
    """Shows a job until it is done, and then leads on to its outcome."""
    job = get_object_or_404(readable_jobs(request.user), pk=pk)
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    enter_project(request, job.project)
    if job.state == State.DONE and job.link:
        messages.success(request, f"{job.title}: {job.note}")
        return redirect(job.link)
    return render(request, "jobs/follow.html", {"job": job})


@require_safe
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    return _card(request, get_object_or_404(readable_jobs(request.user), pk=pk))


@require_POST
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(readable_jobs(request.user), pk=pk)
    # If it is too late, the card shows that by itself.
    with suppress(InputError):
        cancel_job(request.user, job)
    return _card(request, job)


def _card(request: HttpRequest, job: Job) -> HttpResponse:
    response = render(
        request, "jobs/_job.html", {"job": job, "may_edit": can_edit(request.user, job.project)}
    )
    return response if job.active else trigger_client_event(response, "job-finished", {"id": job.pk})
