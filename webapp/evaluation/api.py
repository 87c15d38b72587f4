from typing import Any

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from webapp.corpora.api import SENDS_FILE, STARTS_JOB
from webapp.evaluation.downloads import download
from webapp.evaluation.models import CellInputs, Evaluation
from webapp.evaluation.options import EvaluationOptionsSerializer, start_evaluation
from webapp.jobs.api import accepted
from webapp.projects.access import signed_in
from webapp.runs.models import readable_runs
from webapp.search.options import validated


def _evaluation(request: Request, pk: int) -> Evaluation:
    run = get_object_or_404(readable_runs(request.user), pk=pk)
    return get_object_or_404(Evaluation.objects.all(), run=run)


class EvaluationView(APIView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """The latest evaluation: `options`, `signature`, `notes`, `grids` and `plots`."""
        evaluation = _evaluation(request, pk)
        return Response({"options": evaluation.options, **evaluation.findings})

    @extend_schema(request=EvaluationOptionsSerializer, responses=STARTS_JOB)
    def post(self, request: Request, pk: int) -> Response:
        """Evaluate a finished run. The outcome replaces its last evaluation."""
        run = get_object_or_404(readable_runs(request.user), pk=pk)
        # As a plain dictionary, a form's absent checkbox has its default and is not false.
        given = dict(request.data.items()) if isinstance(request.data, dict) else request.data
        return accepted(
            start_evaluation(signed_in(request), run, validated(EvaluationOptionsSerializer, given))
        )


class CellView(APIView):
    @extend_schema(operation_id="runs_evaluation_cell", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int, **place: Any) -> Response:
        """Under `inputs`, the position and the own value of each input behind a cell. Places count from 0."""
        cell = get_object_or_404(CellInputs.objects.all(), evaluation=_evaluation(request, pk), **place)
        return Response({"inputs": cell.inputs})


class FileView(APIView):
    @extend_schema(responses=SENDS_FILE)
    def get(self, request: Request, pk: int, name: str) -> StreamingHttpResponse:
        """A grid's key with .md, .csv or .tex; a plot's with .svg or .csv; or all.zip."""
        return download(_evaluation(request, pk), name)
