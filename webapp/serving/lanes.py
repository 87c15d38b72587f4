"""Each kind of request has threads of its own, so that slow kinds cannot hold up judging or signing in."""

import re
from dataclasses import dataclass

MAX_WAIT_SECONDS = 120
LARGE_BODY_BYTES = 2**20


@dataclass(frozen=True)
class Lane:
    name: str
    threads: int
    # How many requests may wait for a thread. One client may take half of these places.
    places: int


# It needs no database, so it answers whatever else is stuck. Refusals are sent from it too.
INSTANT = Lane("instant", threads=2, places=600)
READINESS = Lane("readiness", threads=1, places=20)
ACCOUNTS = Lane("accounts", threads=2, places=120)
JUDGING = Lane("judging", threads=4, places=400)
SEARCHES = Lane("searches", threads=4, places=200)
FILES = Lane("files", threads=3, places=100)
PAGES = Lane("pages", threads=4, places=200)
LANES = (INSTANT, READINESS, ACCOUNTS, JUDGING, SEARCHES, FILES, PAGES)

# The first pattern that matches the start of "METHOD /path" decides.
ROUTES = {
    INSTANT: [r"\w+ /health/$", r"\w+ /static/"],
    READINESS: [r"\w+ /health/ready/"],
    ACCOUNTS: [r"\w+ /(login|logout|account|welcome|join|reset)/"],
    JUDGING: [r"\w+ (/api/v1)?/annotate/", r"(POST|PUT|PATCH|DELETE) /api/v1/judgments/"],
    SEARCHES: [
        r"POST /$",
        r"\w+ /(search|amagama|translate/matches)/",
        r"POST /write/(check|sentence|phrases)/",
        r"\w+ /api/v1/corpora/\d+/(match|cover|concordance|phrases|suggest)/",
    ],
    FILES: [
        r"\w+ /.*/(export|download|report|upkeep|results|evaluation|agreement)/",
        r"\w+ /corpora/import/\d",
        r"POST /.*/(import|preview|word-vectors|open)/$",
        r"POST /(runs|studies|translate)/new/",
        r"POST /api/v1/(runs|studies|translations)/$",
    ],
}
_PATTERNS = [(lane, re.compile("|".join(patterns))) for lane, patterns in ROUTES.items()]


def lane_of(method: str, path: str, body_bytes: int = 0) -> Lane:
    line = f"{method.upper()} /{path.lstrip('/')}"
    for lane, pattern in _PATTERNS:
        if pattern.match(line):
            return lane
    return FILES if body_bytes > LARGE_BODY_BYTES else PAGES
