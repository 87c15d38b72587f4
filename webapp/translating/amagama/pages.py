from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from webapp.forms import errors_on
from webapp.projects.access import current_project, named_project, signed_in
from webapp.translating.access import memories_of
from webapp.translating.amagama.addresses import issue_address, readable_addresses, revoke_address, url_of
from webapp.translating.forms import AddressForm


@never_cache
def addresses(request: HttpRequest) -> HttpResponse:
    project, url = (named_project if request.method == "POST" else current_project)(request), ""
    form = AddressForm(project, request.POST or None)
    if form.is_valid():
        with errors_on(form):
            url = url_of(request, issue_address(signed_in(request), **form.cleaned_data)[1])
            form = AddressForm(project)
    context = {
        "form": form,
        "secret": url,
        "addresses": project.addresses.select_related("user").prefetch_related("memories"),
        "has_memory": memories_of(project).exists(),
    }
    return render(request, "translating/addresses.html", context)


@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    address = get_object_or_404(readable_addresses(request.user), pk=pk)
    revoke_address(signed_in(request), address)
    messages.success(request, f"Revoked {address}.")
    return redirect("translating:addresses")
