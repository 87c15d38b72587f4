from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from webapp.forms import errors_as_messages
from webapp.projects import access, members
from webapp.projects.access import current_project, enter_project, readable_projects, signed_in
from webapp.projects.addresses import links_are_local, public_address
from webapp.projects.forms import ProjectForm, RoleForm, TokenForm
from webapp.projects.models import Invitation, Membership, Project, Role
from webapp.projects.resets import issue_member_reset
from webapp.projects.tokens import issue_token


@require_safe
def project_settings(request: HttpRequest) -> HttpResponse:
    return _settings_page(request, current_project(request))


@require_POST
def change(request: HttpRequest, pk: int) -> HttpResponse:
    project = get_object_or_404(readable_projects(request.user), pk=pk)
    access.require_owner(request.user, project)
    form = ProjectForm(request.POST, instance=project)
    if not form.is_valid():
        return _settings_page(request, project, form=form)
    form.save()
    messages.success(request, "Saved.")
    return redirect("projects:settings")


def create(request: HttpRequest) -> HttpResponse:
    form = ProjectForm(request.POST or None)
    if form.is_valid():
        enter_project(request, access.create_project(signed_in(request), **form.cleaned_data))
        return redirect("corpora:list")
    return render(request, "projects/new.html", {"form": form})


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    enter_project(request, access.posted_project(request))
    return redirect("/")


@require_POST
@never_cache
def invite(request: HttpRequest, pk: int) -> HttpResponse:
    project = get_object_or_404(readable_projects(request.user), pk=pk)
    form = RoleForm(request.POST)
    if not form.is_valid():
        return _settings_page(request, project, role_form=form)
    secret = members.invite(signed_in(request), project, form.cleaned_data["role"])
    link = public_address(request) + reverse("join", args=[secret])
    advice = "Send this link to one person. It works once, for seven days, and is not shown again."
    return _settings_page(request, project, link=link, advice=advice)


@require_POST
def revoke_invitation(request: HttpRequest, pk: int) -> HttpResponse:
    invitation = get_object_or_404(Invitation, pk=pk, project__in=readable_projects(request.user))
    access.require_owner(request.user, invitation.project)
    invitation.delete()
    return redirect("projects:settings")


@require_POST
def change_member(request: HttpRequest, pk: int) -> HttpResponse:
    membership, form = _membership(request, pk), RoleForm(request.POST)
    with errors_as_messages(request):
        if form.is_valid():
            members.change_role(signed_in(request), membership, form.cleaned_data["role"])
            messages.success(request, f"{membership.user} now has the role {form.cleaned_data['role']}.")
    return redirect("projects:settings")


def remove_member(request: HttpRequest, pk: int) -> HttpResponse:
    membership = _membership(request, pk)
    if membership.user != request.user:
        access.require_owner(request.user, membership.project)
    if request.method != "POST":
        return render(request, "projects/remove.html", {"membership": membership})
    with errors_as_messages(request):
        members.change_role(signed_in(request), membership, None)
        messages.success(request, f"{membership.user} is no longer in {membership.project}.")
    return redirect("projects:settings")


@require_POST
@never_cache
def reset_member(request: HttpRequest, pk: int) -> HttpResponse:
    membership = _membership(request, pk)
    with errors_as_messages(request):
        link = public_address(request) + issue_member_reset(signed_in(request), membership)
        advice = f"Send this link to {membership.user} alone. It sets a new password, once, within a day."
        return _settings_page(request, membership.project, link=link, advice=advice)
    return redirect("projects:settings")


@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = TokenForm(request.POST or None)
    secret = issue_token(user, form.cleaned_data["name"]) if form.is_valid() else ""
    context = {"form": TokenForm() if secret else form, "secret": secret, "address": public_address(request)}
    return render(request, "projects/tokens.html", context | {"tokens": user.tokens.all()})


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(signed_in(request).tokens, pk=pk)
    token.delete()
    messages.success(request, f"The token “{token}” no longer works.")
    return redirect("projects:tokens")


def _membership(request: HttpRequest, pk: int) -> Membership:
    return access.visit(request, Membership.objects.filter(project__in=readable_projects(request.user)), pk)


def _settings_page(request: HttpRequest, project: Project, **shown: object) -> HttpResponse:
    enter_project(request, project)
    role = access.role_in(request.user, project)
    context = {
        "form": ProjectForm(instance=project),
        "role_form": RoleForm(),
        "roles": Role.choices,
        "is_owner": role == Role.OWNER,
        "memberships": project.memberships.select_related("user"),
        "invitations": members.open_invitations().filter(project=project),
        "local_only": links_are_local(),
    }
    return render(request, "projects/settings.html", context | shown)
