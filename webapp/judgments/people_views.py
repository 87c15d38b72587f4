"""A study's own page: its links, and each annotator's progress."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from webapp.forms import errors_as_messages
from webapp.judgments import links, managing
from webapp.judgments.forms import LinkForm
from webapp.judgments.tasks import task_of
from webapp.judgments.views import visit
from webapp.projects.access import require_owner, role_in, signed_in
from webapp.projects.addresses import links_are_local
from webapp.projects.models import Role


@never_cache
@require_safe
def overview(request: HttpRequest, pk: int) -> HttpResponse:
    study = visit(request, pk)
    context = {
        "study": study,
        "needs": task_of(study).needs,
        "fewest_annotators": -(-study.size * study.judgments_per_item // study.quota),
        "links": [(link, links.address_of(request, link)) for link in study.links.all()],
        "links_are_local": links_are_local(),
        "page": Paginator(managing.annotators_of(study), 100).get_page(request.GET.get("page")),
        "is_owner": role_in(request.user, study.project) == Role.OWNER,
    }
    return render(request, "judgments/overview.html", context)


@require_POST
def add_link(request: HttpRequest, pk: int) -> HttpResponse:
    study, form = visit(request, pk), LinkForm(request.POST)
    with errors_as_messages(request):
        if form.is_valid():
            links.add_link(signed_in(request), study, form.cleaned_data["label"])
        else:
            messages.error(request, str(form.errors["label"][0]))
    return redirect(study)


@require_POST
def revoke_link(request: HttpRequest, pk: int, link: int) -> HttpResponse:
    study = visit(request, pk)
    links.revoke_link(signed_in(request), get_object_or_404(study.links, pk=link))
    return redirect(study)


@never_cache
def annotator(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    study, user = visit(request, pk), signed_in(request)
    require_owner(user, study.project)
    found = get_object_or_404(managing.annotators_of(study), number=number)
    match request.POST.get("do"):
        case "erase":
            managing.erase(user, found)
            messages.success(request, f"{found} is erased, with all their answers.")
        case "exclude" | "include" as action:
            managing.exclude(user, found, action == "exclude")
        case _:
            context = {"study": study, "annotator": found, "address": links.personal_address(request, found)}
            return render(request, "judgments/annotator.html", context)
    return redirect(study)
