from argparse import ArgumentParser
from typing import Any

from webapp.jobs.waiting import wait_for
from webapp.search.commands import SearchCommand
from webapp.search.options import CoverOptionsSerializer, validated
from webapp.writing.advising import SIZE, advise
from webapp.writing.learning import schedule_learning
from webapp.writing.queries import SuggestOptions
from webapp.writing.terminal import describe_advice


class Command(SearchCommand):
    help = "Suggest better attested wording for each line of a draft, and recommend examples."
    serializer = CoverOptionsSerializer

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="The corpus that says what is usual.")
        parser.add_argument(
            "file", metavar="FILE", nargs="?", help="One sentence a line. Default: standard input."
        )
        parser.add_argument(
            "--size", metavar="N", default=SIZE, help="The number of examples. Default: %(default)s."
        )
        parser.add_argument("--json", action="store_true", help="Print one JSON object for each input line.")

    def handle(self, *args: Any, **given: Any) -> None:
        size = validated(SuggestOptions, given)["size"]
        scope, lines, _ = self.read({**given, "also": [], "paraphrases": None})
        if job := schedule_learning(scope.corpora[0]):
            wait_for(job)
        self.show((advise(scope, line, size) for line in lines), None if given["json"] else describe_advice)
