"""The library's results as plain JSON values."""

from dataclasses import is_dataclass
from typing import Any

Json = dict[str, Any]
_SCALARS = (int, str, float, type(None))


def plain(value: Any) -> Any:
    """`dataclasses.asdict`, less its slow deep copy of every string and number."""
    if isinstance(value, _SCALARS):
        return value
    if isinstance(value, list):
        return [plain(item) for item in value]
    if is_dataclass(value):
        return {name: plain(getattr(value, name)) for name in value.__dataclass_fields__}
    return value
