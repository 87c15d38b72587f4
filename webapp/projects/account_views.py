"""Getting an account, by the first owner's link or an invitation, and changing or resetting its password."""

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from webapp.forms import errors_on
from webapp.projects.access import enter_project, first_owner, role_in, signed_in
from webapp.projects.first_start import welcomed_owner
from webapp.projects.forms import PASSWORD_RULE, AccountForm
from webapp.projects.members import accept, find_invitation
from webapp.projects.resets import find_reset, set_password, use_reset

BACKEND = "django.contrib.auth.backends.ModelBackend"


@login_not_required
@never_cache
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    owner = welcomed_owner(token)
    if owner is None:
        return render(request, "registration/spent.html", status=404)
    form = AccountForm(request.POST or None, instance=owner)
    form.initial["username"] = ""
    if form.is_valid():
        login(request, form.save(), BACKEND)
        return redirect("/")
    return render(request, "registration/welcome.html", {"form": form})


@login_not_required
@never_cache
def join(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = find_invitation(secret)
    if invitation is None:
        return render(request, "registration/spent.html", status=404)
    if role_in(request.user, invitation.project):
        # An owner who tries their own link must not use it up.
        messages.info(request, f"You are in {invitation.project} already. The link still works for another.")
        return redirect("projects:settings")
    known = request.user.is_authenticated
    form = AccountForm(request.POST or None)
    if request.method == "POST" and (known or form.is_valid()):
        user = signed_in(request) if known else form.save(commit=False)
        with errors_on(form):
            accept(invitation, user)
            login(request, user, BACKEND)
            enter_project(request, invitation.project)
            return redirect("/")
    return render(request, "registration/join.html", {"invitation": invitation, "form": form})


@login_not_required
@never_cache
def reset(request: HttpRequest, secret: str) -> HttpResponse:
    link = find_reset(secret)
    if link is None:
        return render(request, "registration/spent.html", status=404)
    form = SetPasswordForm(link.user, request.POST or None)
    form.fields["new_password1"].help_text = PASSWORD_RULE
    if form.is_valid():
        with errors_on(form):
            login(request, use_reset(secret, form.cleaned_data["new_password1"]), BACKEND)
            messages.success(request, "Your new password is set.")
            return redirect("/")
    return render(request, "registration/reset.html", {"form": form})


def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = PasswordChangeForm(user, request.POST or None)
    form.fields["new_password1"].help_text = PASSWORD_RULE
    if form.is_valid():
        set_password(user, form.cleaned_data["new_password1"])
        update_session_auth_hash(request, user)
        messages.success(request, "Your password is changed, and your other browsers are signed out.")
        return redirect("account")
    memberships = user.memberships.select_related("project")
    context = {"form": form, "memberships": memberships, "is_first": user == first_owner()}
    return render(request, "registration/account.html", context)
