"""The Upkeep tab. Its rows are those of the Segments tab, so each can be edited or deleted in place."""

from bisect import bisect_right

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from retrieval.translating.checks import Check
from webapp.corpora.checkups import checkup_of, findings
from webapp.corpora.views import visit

PAGE_SIZE = 25
WORDING = {
    Check.DUPLICATES: ("Duplicates", "Segments that differ only in letter case or spaces."),
    Check.CONFLICTS: ("Conflicts", "One source, in one context, with several translations. The latest wins."),
    Check.NUMBERS: ("Numbers", "Pairs in which one side has a number that the other lacks."),
    Check.MISALIGNED: (
        "Misaligned",
        "Translations of an odd length or with unexpected words, and mere copies.",
    ),
}


@require_safe
def upkeep(request: HttpRequest, pk: int) -> HttpResponse:
    corpus = visit(request, pk)
    checkup, job = checkup_of(corpus)
    if checkup is None:
        return render(request, "corpora/upkeep.html", {"corpus": corpus, "job": job})
    counts = {
        check: len(checkup.findings[check])
        for check in (Check if corpus.target_language else [Check.DUPLICATES])
    }
    fullest = next((check for check, count in counts.items() if count), Check.DUPLICATES)
    check = next((check for check in counts if check == request.GET.get("check")), fullest)
    # A page starts after a segment and not at a number, so that mending one page skips nothing on the next.
    after, groups = request.GET.get("after", "")[:18], checkup.findings[check]
    start = bisect_right(groups, int(after), key=lambda group: group[0]) if after.isdecimal() else 0
    shown = groups[start : start + PAGE_SIZE]
    context = {
        "corpus": corpus,
        "job": job,
        "check": check,
        "checks": [(name, WORDING[name][0], count) for name, count in counts.items()],
        "explanation": WORDING[check][1],
        "findings": findings(checkup, check, shown),
        "start": start,
        "remaining": len(groups) - start - len(shown),
        "after": shown[-1][0] if shown else None,
    }
    return render(request, "corpora/upkeep.html", context)
