"""Adds to the OpenAPI schema what every operation shares: its refusals."""

from typing import Any

from drf_spectacular import openapi

DETAIL = {"type": "object", "properties": {"detail": {"type": "string"}}, "required": ["detail"]}
REFUSALS = {
    "400": ("Bad input: a `detail`, or the messages for each field that is wrong.", {"type": "object"}),
    "4XX": ("No valid token (401), not allowed (403), not found (404), too much (413, 429).", DETAIL),
    "503": ("The server is busy, or a service is down. Try again after `Retry-After`.", DETAIL),
}


class AutoSchema(openapi.AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            for status, (description, schema) in REFUSALS.items():
                content = {"application/json": {"schema": schema}}
                operation["responses"][status] = {"description": description, "content": content}
        return operation
