from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from webapp.corpora.access import corpora_of
from webapp.forms import errors_as_messages
from webapp.jobs.models import ACTIVE
from webapp.projects.access import current_project, named_project, signed_in
from webapp.samples.loading import CORPUS_NAME, SET_NAME, load_sample


@require_POST
def load(request: HttpRequest) -> HttpResponse:
    with errors_as_messages(request):
        load_sample(signed_in(request), named_project(request))
        return redirect("samples:wait")
    return redirect("search:home")


@require_safe
def wait(request: HttpRequest) -> HttpResponse:
    """Shows the jobs that the suggested sentences need, and then leads on to the search."""
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    project = current_project(request)
    needed = project.jobs.filter(kind__in=["import_corpus", "import_rules", "learn"], state__in=ACTIVE)
    if jobs := [job for job in needed.order_by("pk") if job.title.endswith((CORPUS_NAME, SET_NAME))]:
        return render(request, "samples/wait.html", {"jobs": jobs})
    if corpus := corpora_of(project).filter(name=CORPUS_NAME).first():
        return redirect(f"{reverse('search:home')}?corpus={corpus.pk}")
    messages.warning(request, "The sample is not loaded. If its import failed, the reason is below.")
    return redirect("jobs:list")
