"""The API's answer to an error that Quiltwork raised on purpose: 400, with its message under `detail`."""

import traceback
from typing import Any

from rest_framework.exceptions import ParseError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from retrieval.errors import QuiltworkError


def explain_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, QuiltworkError):
        error = ParseError(str(error))
    elif isinstance(error, RecursionError) and _raised_in(error).startswith("json."):
        error = ParseError("The JSON is nested too deeply.")
    return exception_handler(error, context)


def _raised_in(error: Exception) -> str:
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return str(frame.f_globals.get("__name__"))
