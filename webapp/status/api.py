from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from webapp.projects.access import signed_in
from webapp.status.checks import Check, Health
from webapp.status.report import Report, report_for


class CheckSerializer(serializers.Serializer[Check]):
    name = serializers.CharField()
    health = serializers.ChoiceField([health.value for health in Health])
    summary = serializers.CharField()
    facts = serializers.DictField(help_text="Empty for all but the server's first account.")


class StatusSerializer(serializers.Serializer[Report]):
    version = serializers.CharField()
    health = serializers.ChoiceField(
        [health.value for health in Health], help_text="The worst of the checks."
    )
    checks = CheckSerializer(many=True)


@extend_schema(operation_id="status", tags=["status"], responses=StatusSerializer)
@api_view(["GET"])
def status(request: Request) -> Response:
    """The state of the workers, the queue, the disk, the database, Redis and the sentence models."""
    return Response(StatusSerializer(report_for(signed_in(request))).data)
