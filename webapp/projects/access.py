"""Who may see and change a project. What someone may not see does not exist for them: 404, not 403."""

from typing import Any, TypeVar, cast

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.functional import SimpleLazyObject
from rest_framework.request import Request

from webapp.projects.models import Membership, Project, Role, User

Visitor = User | AnonymousUser
Held = TypeVar("Held", bound=Model)


def signed_in(request: HttpRequest | Request) -> User:
    """The request's user, whom the middleware or the API's permission class has already required."""
    return cast(User, request.user)


def readable_projects(user: Visitor) -> QuerySet[Project]:
    if not user.is_authenticated:
        return Project.objects.none()
    return Project.objects.filter(Q(public=True) | Q(pk__in=user.memberships.values("project")))


def role_in(user: Visitor, project: Project) -> str | None:
    if not user.is_authenticated:
        return None
    return user.memberships.filter(project=project).values_list("role", flat=True).first()


def roles_of(user: User) -> dict[int, str]:
    """By the id of each project that they are in."""
    return dict(user.memberships.values_list("project", "role"))


def can_edit(user: Visitor, project: Project) -> bool:
    return role_in(user, project) in (Role.EDITOR, Role.OWNER)


def require_editor(user: Visitor, project: Project) -> None:
    if not can_edit(user, project):
        raise PermissionDenied("You can read this project but not change it. Ask an owner for that role.")


def require_owner(user: Visitor, project: Project) -> None:
    if role_in(user, project) != Role.OWNER:
        raise PermissionDenied("Only an owner of this project can do that.")


@transaction.atomic
def create_project(owner: User, name: str = "My project", public: bool = False) -> Project:
    project = Project.objects.create(name=name, public=public)
    Membership.objects.create(project=project, user=owner, role=Role.OWNER)
    return project


def home_project(user: User) -> Project:
    """The first project that someone joined. Whoever is in none gets one of their own."""
    membership = user.memberships.select_related("project").first()
    return membership.project if membership else create_project(user)


def current_project(request: HttpRequest) -> Project:
    """The project that the pages show, and that new things go into."""
    chosen = readable_projects(request.user).filter(pk=request.session.get("project", 0)).first()
    return chosen or home_project(signed_in(request))


def enter_project(request: HttpRequest, project: Project) -> None:
    """Make `project` current. A page about one of its things calls this, so that the menus agree with it."""
    if request.session.get("project") != project.pk:
        request.session["project"] = project.pk


def visit(request: HttpRequest, readable: QuerySet[Held], pk: int, *, edit: bool = False) -> Held:
    """The thing that a page is about, whose project becomes the current one."""
    found = get_object_or_404(readable, pk=pk)
    project = cast(Any, found).project
    if edit:
        require_editor(request.user, project)
    enter_project(request, project)
    return found


def named_project(request: HttpRequest) -> Project:
    """The project that a form for editors names: another tab may have switched the current one meanwhile."""
    project = posted_project(request) if "project" in request.POST else current_project(request)
    require_editor(request.user, project)
    enter_project(request, project)
    return project


def posted_project(request: HttpRequest) -> Project:
    try:
        return get_object_or_404(readable_projects(request.user), pk=request.POST.get("project"))
    except ValueError:
        raise Http404 from None


def first_owner() -> User:
    """The account that commands act as. It is made on first use, unable to sign in."""
    if owner := User.objects.order_by("pk").first():
        return owner
    owner = User(username="owner")
    owner.set_unusable_password()
    return User.objects.get_or_create(username=owner.username, defaults={"password": owner.password})[0]


def default_project() -> Project:
    """The project that commands use."""
    with transaction.atomic():
        return home_project(User.objects.select_for_update().get(pk=first_owner().pk))


def project_context(request: HttpRequest) -> dict[str, Any]:
    """Gives templates `project`, `projects` and `may_edit`. A partial that uses none costs no query."""
    if not hasattr(request, "user") or not request.user.is_authenticated:
        return {}
    project = cast(Project, SimpleLazyObject(lambda: current_project(request)))
    return {
        "project": project,
        "projects": readable_projects(request.user),
        "may_edit": SimpleLazyObject(lambda: can_edit(request.user, project)),
    }
