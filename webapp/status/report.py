"""The state of the whole server, for the page, the API and the command."""

from dataclasses import dataclass, replace
from importlib.metadata import version

from django.template.defaultfilters import filesizeformat

from webapp.projects.access import first_owner
from webapp.projects.models import User
from webapp.status import checks
from webapp.status.checks import Check, Health


@dataclass(frozen=True)
class Report:
    version: str
    checks: list[Check]
    detailed: bool = True

    @property
    def health(self) -> Health:
        return max((check.health for check in self.checks), key=list(Health).index)


def full_report() -> Report:
    found = [checks.check_workers(), checks.check_queue(), checks.check_disk()]
    found += [checks.check_database(), checks.check_redis(), checks.check_models()]
    return Report(version("quiltwork"), found)


def report_for(user: User) -> Report:
    """Anyone can own a project, so paths, hosts and counts go only to the account that set the server up."""
    report = full_report()
    if user == first_owner():
        return report
    return Report(report.version, [replace(check, facts={}) for check in report.checks], detailed=False)


def worded_facts(check: Check) -> list[tuple[str, str]]:
    if check.name == "models":
        return [(name, str(state)) for name, state in check.facts.items()]
    return [_worded(name, value) for name, value in check.facts.items()]


def _worded(name: str, value: str | int) -> tuple[str, str]:
    label = name.removesuffix("_bytes").removesuffix("_seconds").replace("_", " ").capitalize()
    if name.endswith("_bytes"):
        return label, filesizeformat(value).replace("\N{NO-BREAK SPACE}", " ")
    return label, f"{value} s" if name.endswith("_seconds") else str(value)
