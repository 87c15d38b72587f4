"""How large a request's body may be. A stated length is judged before any of the body is stored."""

import shutil

from django.conf import settings

from webapp.jobs.files import too_large
from webapp.outages import DISK_FULL
from webapp.refusals import Refusal
from webapp.serving import lanes

MAX_HEADER_BYTES = 2**18
MAX_ANONYMOUS_BYTES = 2 * 2**20
# Waitress, Django and the job's stash each hold a copy of an upload for a moment.
COPIES = 3


def body_refusal(size: int, content_type: str, has_credential: bool) -> Refusal | None:
    if size <= MAX_ANONYMOUS_BYTES:
        return None
    if not has_credential:
        limit = f"{MAX_ANONYMOUS_BYTES // 2**20} MB"
        return _too_large(f"Sign in, or send a token: without either, a request may hold {limit}.")
    if not content_type.lower().startswith("multipart/form-data"):
        return too_much_text() if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE else None
    # Two line-aligned files, and the rest of their form.
    if size > 2 * settings.MAX_UPLOAD_BYTES + lanes.LARGE_BODY_BYTES:
        return _too_large(too_large("The upload"))
    return None


def room_refusal(size: int, stored: int) -> Refusal | None:
    needs_disk = size > lanes.LARGE_BODY_BYTES
    return (
        DISK_FULL if needs_disk and size * COPIES - stored > shutil.disk_usage(settings.HOME).free else None
    )


def too_much_text() -> Refusal:
    limit = f"{settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20} MB"
    return _too_large(f"Apart from files, a request may hold {limit}. Send less at once, or upload a file.")


def _too_large(detail: str) -> Refusal:
    return Refusal(413, "Too large", detail)
