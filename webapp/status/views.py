from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from webapp.projects.access import signed_in
from webapp.status.checks import Health
from webapp.status.report import report_for, worded_facts

TONES = {Health.UNUSED: "", Health.WORKING: "success", Health.IMPAIRED: "warning", Health.DOWN: "error"}


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    report = report_for(signed_in(request))
    cards = [(check, TONES[check.health], worded_facts(check)) for check in report.checks]
    return render(
        request, "status/page.html", {"report": report, "tone": TONES[report.health], "cards": cards}
    )
