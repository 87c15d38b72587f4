from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from rest_framework import mixins, serializers, viewsets

from webapp.projects import access
from webapp.projects.models import Project


class ProjectField(serializers.PrimaryKeyRelatedField[Project]):
    """The id of a project that the caller can see. Left out, it is their first project."""

    def __init__(self, **options: Any) -> None:
        options |= {"required": False, "help_text": "By default, your first project."}
        super().__init__(pk_field=serializers.IntegerField(), **options)

    def get_queryset(self) -> QuerySet[Project]:
        return access.readable_projects(self.context["request"].user)

    def get_default(self) -> Project:
        return access.home_project(self.context["request"].user)


class ProjectSerializer(serializers.ModelSerializer[Project]):
    role = serializers.SerializerMethodField()

    class Meta:
        model = Project
        fields = ["id", "name", "public", "role"]

    @cached_property
    def _roles(self) -> dict[int, str]:
        return access.roles_of(self.context["request"].user)

    def get_role(self, project: Project) -> str | None:
        return self._roles.get(project.pk)

    def create(self, validated_data: dict[str, Any]) -> Project:
        return access.create_project(self.context["request"].user, **validated_data)

    def update(self, instance: Project, validated_data: dict[str, Any]) -> Project:
        access.require_owner(self.context["request"].user, instance)
        return super().update(instance, validated_data)


class ProjectViewSet(
    mixins.CreateModelMixin, mixins.UpdateModelMixin, viewsets.ReadOnlyModelViewSet[Project]
):
    """The projects that you are in, and those that are open to everyone."""

    serializer_class = ProjectSerializer
    http_method_names = ["get", "post", "patch"]

    def get_queryset(self) -> QuerySet[Project]:
        return access.readable_projects(self.request.user)
