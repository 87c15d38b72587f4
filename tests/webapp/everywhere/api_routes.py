"""Every route of the API, with each method that it takes. `page_routes` explains the ranks."""

from tests.webapp.everywhere.asking import Ask, File
from tests.webapp.everywhere.page_routes import (
    DESIGN,
    IN_PROJECT,
    LINES,
    PAIRS,
    RESULTS,
    RULE,
    RULES,
    SEGMENT,
    read,
)

V1 = "/api/v1"
CORPUS, SET, RUN = f"{V1}/corpora/{{memory}}", f"{V1}/paraphrase-sets/{{rules}}", f"{V1}/runs/{{run}}"
STUDY, DOCUMENT = f"{V1}/studies/{{study}}", f"{V1}/translations/{{document}}"
LISTS = ["projects", "jobs", "corpora", "paraphrase-sets", "runs", "studies", "judgments", "translations"]
IMPORT = {"project": "{project}", "into": "{name}"}
SEARCH = {"text": "{text}", "also": ["{papers}"]}
VISIT = {"link": "{study_link}", "key": "{key}"}
RATING = {"row": 0, "kind": "rating", "value": 3}
RATINGS = File("{name}.csv", "item,annotator,value\n1,a,1\n1,b,1\n2,a,2\n2,b,1\n")


def under(base, *ends):
    return read("viewer", *(f"{base}/{end}" for end in ends))


def search(name, **body):
    return Ask("viewer", f"POST {CORPUS}/{name}/", SEARCH | body, writes=False)


API = [
    *read("account", "/api/docs/", "/api/schema/", f"{V1}/status/"),
    *read("viewer", *(f"{V1}/{name}/" for name in (*LISTS, "amagama-addresses")), own=True),
    Ask("account", f"POST {V1}/projects/", {"name": "{name}"}),
    *read("viewer", f"{V1}/projects/{{project}}/", f"{V1}/jobs/{{job}}/"),
    Ask("owner", f"PATCH {V1}/projects/{{project}}/", {"public": True}),
    Ask("editor", f"POST {V1}/jobs/{{job}}/cancel/"),
    # Corpora
    Ask("editor", f"POST {V1}/corpora/", {**IN_PROJECT, "source_language": "en"}),
    Ask("editor", f"POST {V1}/corpora/import/", {**IMPORT, "file": PAIRS, "source_language": "en"}),
    Ask("editor", f"POST {V1}/corpora/preview/", {**IMPORT, "file": PAIRS}, writes=False),
    *under(CORPUS, "", "export/", "upkeep/?check=conflicts", "uploads/", "uploads/{upload}/"),
    *under(CORPUS, "segments/?search={name}", "segments/{segment}/"),
    Ask("editor", f"PATCH {CORPUS}/", {"name": "{name}"}),
    Ask("editor", f"DELETE {CORPUS}/"),
    Ask("editor", f"POST {CORPUS}/word-vectors/", {"file": File("{name}.vec", "1 2\nfee 1 0\n")}),
    Ask("editor", f"POST {CORPUS}/segments/", SEGMENT),
    Ask("editor", f"PATCH {CORPUS}/segments/{{segment}}/", SEGMENT),
    Ask("editor", f"DELETE {CORPUS}/segments/{{segment}}/"),
    Ask("editor", f"POST {CORPUS}/uploads/", {"file": PAIRS}),
    Ask("editor", f"DELETE {CORPUS}/uploads/{{upload}}/"),
    # Searching and writing
    search("match", paraphrases=["{rules}"]),
    search("cover", paraphrases=["{rules}"], pinned=["{segment}"]),
    search("concordance"),
    search("phrases", pattern="the ?"),
    search("phrases/lines"),
    search("suggest"),
    # Paraphrases
    Ask("editor", f"POST {V1}/paraphrase-sets/", {**IN_PROJECT, "corpora": ["{memory}"]}),
    Ask("editor", f"POST {V1}/paraphrase-sets/import/", {**IMPORT, "file": RULES, "corpora": ["{memory}"]}),
    *under(SET, "", "export/"),
    *under(
        SET, *(f"rules/{end}?corpus={{memory}}" for end in ("", "review/", "{rule}/", "{rule}/evidence/"))
    ),
    Ask("editor", f"PATCH {SET}/", {**IN_PROJECT, "corpora": ["{memory}"]}),
    Ask("editor", f"DELETE {SET}/"),
    Ask("editor", f"POST {SET}/rules/?corpus={{memory}}", RULE),
    Ask("editor", f"PATCH {SET}/rules/{{rule}}/?corpus={{memory}}", RULE),
    # Runs and their evaluation
    Ask(
        "editor",
        f"POST {V1}/runs/",
        {"corpora": ["{memory}", "{papers}"], "paraphrases": ["{rules}"], "methods": ["dp"], "hold_out": 2},
    ),
    Ask("editor", f"POST {V1}/runs/import/", {**IN_PROJECT, "corpus": "{memory}", "file": RESULTS}),
    *under(RUN, "", "results/?method=dp&compare=plain", "export/"),
    *under(RUN, "evaluation/", "evaluation/files/all.zip", "evaluation/{grid}/{row}/{column}/"),
    Ask("editor", f"DELETE {RUN}/"),
    Ask("editor", f"POST {RUN}/add/", {"file": File("outside.jsonl", "{results_for_run}")}),
    Ask("editor", f"POST {RUN}/evaluation/"),
    Ask("editor", f"POST {V1}/runs/{{busy_run}}/cancel/"),
    Ask("editor", f"POST {V1}/runs/{{stopped_run}}/resume/"),
    # Judgments and studies
    Ask("viewer", f"POST {V1}/judgments/", {**RATING, "frozen": "{frozen}"}),
    Ask(
        "viewer",
        f"POST {V1}/judgments/",
        {**RATING, "result": {"run": "{run}", "method": "dp", "position": 1}},
    ),
    Ask("author", f"DELETE {V1}/judgments/{{judgment}}/"),
    *read("viewer", f"{V1}/judgments/export/judgments.csv/", own=True),
    Ask("account", f"POST {V1}/agreement/", {"file": RATINGS, "level": "nominal"}, writes=False),
    Ask(
        "editor",
        f"POST {V1}/studies/",
        {**IN_PROJECT, **DESIGN, "methods": [{"run": "{run}", "method": "dp"}]},
    ),
    *under(STUDY, "", "preview/", "results/", "judgments/", "export/judgments.csv/"),
    Ask("editor", f"PATCH {STUDY}/", {"name": "{name}"}),
    Ask("editor", f"DELETE {V1}/studies/{{unanswered_study}}/"),
    *read("editor", f"{STUDY}/links/", f"{STUDY}/annotators/"),
    Ask("editor", f"POST {STUDY}/links/", {"label": "{name}"}),
    Ask("editor", f"DELETE {STUDY}/links/{{link}}/"),
    Ask("owner", f"PATCH {STUDY}/annotators/1/", {"excluded": True}),
    Ask("owner", f"DELETE {STUDY}/annotators/1/"),
    Ask("annotator", f"POST {V1}/annotate/welcome/", VISIT, writes=False),
    Ask("annotator", f"POST {V1}/annotate/join/", {**VISIT, "consent": True, "participant": "{name}"}),
    Ask("annotator", f"POST {V1}/annotate/answer/", {**VISIT, "turn": 1, "answer": {"value": 2}}),
    *(Ask("annotator", f"POST {V1}/annotate/{name}/", VISIT) for name in ("screen", "pause", "withdraw")),
    # Translating
    Ask(
        "editor",
        f"POST {V1}/translations/",
        {"file": LINES, "memory": "{memory}", "also": ["{other_memory}"]},
    ),
    *under(DOCUMENT, "", "download/", "report/", "segments/", "segments/1/"),
    Ask("editor", f"PATCH {DOCUMENT}/", {"memory": "{memory}", "also": ["{other_memory}"]}),
    Ask("editor", f"DELETE {DOCUMENT}/"),
    *(Ask("editor", f"POST {DOCUMENT}/{name}/") for name in ("analyse", "extras", "pretranslate")),
    Ask("editor", f"PUT {DOCUMENT}/segments/2/", {"target": "{text}"}),
    Ask(
        "editor",
        f"POST {V1}/amagama-addresses/",
        {"name": "{name}", "memories": ["{memory}", "{other_memory}"]},
    ),
    Ask("editor", f"DELETE {V1}/amagama-addresses/{{address}}/"),
]
