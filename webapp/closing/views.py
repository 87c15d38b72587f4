from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from webapp.closing.accounts import close_account, consequences_of_closing
from webapp.closing.forms import NameForm, PasswordForm
from webapp.closing.projects import contents_of, judgments_in, start_project_deletion
from webapp.forms import errors_as_messages, errors_on
from webapp.projects.access import enter_project, readable_projects, require_owner, signed_in


def delete_project(request: HttpRequest, pk: int) -> HttpResponse:
    project = get_object_or_404(readable_projects(request.user), pk=pk)
    require_owner(request.user, project)
    enter_project(request, project)
    form = NameForm(project, request.POST or None)
    if form.is_valid():
        with errors_on(form):
            start_project_deletion(signed_in(request), project)
            messages.success(request, f"“{project}” is deleted.")
            return redirect("projects:settings")
    context = {"form": form, "contents": contents_of(project), "judgments": judgments_in(project)}
    return render(request, "projects/delete.html", context)


def close(request: HttpRequest) -> HttpResponse:
    form = PasswordForm(request, request.POST or None)
    with errors_as_messages(request):
        if not form.is_valid():
            context = {"form": form, "consequences": consequences_of_closing(signed_in(request))}
            return render(request, "registration/close.html", context)
        close_account(signed_in(request))
        logout(request)
        messages.success(request, "Your account is closed.")
        return redirect("login")
    return redirect("account")
