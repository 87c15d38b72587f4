"""Every page and fragment, with each method that it takes. A route that is missing here fails the walk.

The ranks are nobody, account (anyone signed in), viewer, editor, owner, and author for what is one person's.
"""

from tests.webapp.everywhere.asking import Ask, File
from webapp.corpora.downloads import OFFERED
from webapp.judgments.exporting import STUDY_FILES
from webapp.runs.exporting import WRITERS

PAIRS = File("{name}.tsv", "No\tNein\n")
RULES = File("{name}.tsv", "tenant\tlessee\n")
LINES = File("{name}.txt", "A tenant pays.\n")
RESULTS = File("{name}.jsonl", '{"input": "A fee", "examples": [{"source": "A fee"}]}\n')
PASSWORDS = dict.fromkeys(["password1", "password2", "new_password1", "new_password2"], "woad and madder")
IN_PROJECT = {"project": "{project}", "name": "{name}"}
SEGMENT = {"source": "{text}", "target": "Ja"}
RULE = {"phrase": "tenant", "paraphrase": "{name}"}
SCOPE = {"corpora": ["{memory}", "{papers}"], "paraphrases": ["{rules}"]}
STUDY = {"name": "{name}", "consent": "{text}", "hold_minutes": 5}
DESIGN = {"task": "rate", "scale": "Bad\nGood", "inputs": 2, "judgments_per_item": 1, "seed": 1}
DESIGN |= {**STUDY, "practice": 0, "check_every": 0}
WEIGHTS = dict.fromkeys(["context", "repetitions", "100", "95-99", "85-94", "75-84", "50-74", "none"], 50)
EVALUATION_FILES = ["all.zip", "{grid}.md", "{grid}.csv", "{grid}.tex"]


def read(rank, *paths, **details):
    return [Ask(rank, f"GET {path}", **details) for path in paths]


def form(rank, path, body=None, *, own=False, **details):
    """A page, and sending its form."""
    return [Ask(rank, f"GET {path}", own=own), Ask(rank, f"POST {path}", body or {}, **details)]


def query(path, **body):
    """A search, which stores nothing."""
    return Ask("viewer", f"POST {path}", SCOPE | body, writes=False)


PAGES = [
    # Accounts and projects
    *read("nobody", "/health/", "/health/ready/", "/annotate/"),
    *form("nobody", "/login/", {"username": "{name}", "password": "wrong"}, writes=False),
    *form("nobody", "/reset/{reset_secret}/", PASSWORDS),
    *form("newcomer", "/join/{invitation_secret}/", {"username": "new", **PASSWORDS}),
    *form("no one", "/welcome/spent/", {"username": "new", **PASSWORDS}),
    Ask("account", "POST /logout/", writes=False),
    *read("account", "/status/"),
    *form("account", "/account/", {"old_password": "wrong", **PASSWORDS}, writes=False),
    *form("account", "/account/close/", {"password": "wrong"}, writes=False),
    *form("account", "/tokens/", {"name": "{name}"}),
    Ask("author", "POST /tokens/{token}/revoke/"),
    *form("account", "/projects/new/", {"name": "{name}"}),
    *read("viewer", "/project/", own=True),
    Ask("viewer", "POST /projects/switch/", {"project": "{project}"}, writes=False),
    Ask("owner", "POST /projects/{project}/", {"name": "{name}"}),
    Ask("owner", "POST /projects/{project}/invite/", {"role": "owner"}),
    *form("owner", "/projects/{project}/delete/", {"name": "{project_name}"}, writes=False),
    Ask("owner", "POST /invitations/{invitation}/revoke/"),
    Ask("owner", "POST /members/{member}/", {"role": "owner"}),
    Ask("owner", "POST /members/{member}/reset/"),
    *form("owner", "/members/{member}/remove/"),
    # Jobs and the sample
    *read("viewer", "/jobs/", "/sample/", own=True),
    *read("viewer", "/jobs/{job}/", "/jobs/{job}/progress/"),
    Ask("editor", "POST /jobs/{job}/cancel/"),
    Ask("editor", "POST /sample/load/", {"project": "{project}"}),
    # Corpora
    *read("viewer", "/corpora/", own=True),
    *form("editor", "/corpora/import/", {**IN_PROJECT, "file": PAIRS, "source_language": "en"}, own=True),
    *form("author", "/corpora/import/{pending}/", {"import": ""}),
    *read("viewer", "/corpora/{memory}/", "/corpora/{papers}/"),
    *read("viewer", "/corpora/{memory}/upkeep/", "/corpora/{memory}/upkeep/?check=numbers&after={segment}"),
    *read("viewer", *(f"/corpora/{c}/export/?format={f}" for c in ("{memory}", "{papers}") for f in OFFERED)),
    *form("editor", "/corpora/{memory}/import/", {"file": PAIRS}),
    *form("editor", "/corpora/{memory}/settings/", {"name": "{name}", "penalty": 0}),
    Ask("editor", "POST /corpora/{memory}/word-vectors/", {"train": ""}),
    Ask("editor", "POST /corpora/{memory}/resume/", writes=False),
    *form("editor", "/corpora/{memory}/delete/"),
    *form("editor", "/corpora/{memory}/uploads/{upload}/undo/"),
    *form("viewer", "/corpora/{memory}/segments/", {"query": "{text}"}, writes=False),
    *read("viewer", "/corpora/{memory}/segments/{segment}/"),
    *form("editor", "/corpora/{memory}/segments/new/", SEGMENT),
    *form("editor", "/corpora/{memory}/segments/{segment}/edit/", SEGMENT),
    Ask("editor", "POST /corpora/{memory}/segments/{segment}/delete/"),
    # Paraphrases
    *read("viewer", "/paraphrases/", own=True),
    *form("editor", "/paraphrases/new/", {**IN_PROJECT, "corpora": ["{memory}"]}, own=True),
    *form("editor", "/paraphrases/import/", {**IN_PROJECT, "file": RULES, "corpora": ["{memory}"]}, own=True),
    *read("editor", "/paraphrases/import/?into={name}&corpus={memory}", own=True),
    Ask("editor", "POST /paraphrases/for/{memory}/", {"sets": ["{rules}"]}),
    *read("viewer", "/paraphrases/{rules}/?corpus={memory}", "/paraphrases/{rules}/?search={name}"),
    *read("viewer", "/paraphrases/{rules}/export/", "/paraphrases/{rules}/review/?corpus={memory}"),
    *read("viewer", "/paraphrases/{rules}/rules/{rule}/evidence/?corpus={memory}"),
    *form("editor", "/paraphrases/{rules}/settings/", {"name": "{name}", "corpora": ["{memory}"]}),
    *form("editor", "/paraphrases/{rules}/delete/"),
    *form("editor", "/paraphrases/{rules}/rules/new/", RULE),
    *form("editor", "/paraphrases/{rules}/rules/{rule}/edit/", RULE),
    Ask("editor", "POST /paraphrases/{rules}/rules/{rule}/verdict/", {"verdict": ""}),
    # Searching
    *read("viewer", "/?corpus={memory}", "/shared/", own=True),
    Ask("viewer", "POST /", {**SCOPE, "text": "{text}", "compare": "jaccard"}, writes=False, refusal=200),
    query("/search/cover/", text="{text}", pinned=["{segment}"]),
    query("/search/concordance/", phrase="the fee"),
    query("/search/evidence/", corpus="{memory_name}", phrase="buyer", paraphrase="purchaser"),
    query("/search/lattice/", text="{text}", segment="The buyer pays."),
    Ask("editor", "POST /search/fasttext/", SCOPE),
    Ask("viewer", "POST /search/share/", {"frozen": "{frozen}"}),
    *read("viewer", "/shared/{shared}/"),
    Ask("editor", "POST /shared/{shared}/delete/"),
    # Runs and their evaluation
    *read("viewer", "/runs/", own=True),
    *form("editor", "/runs/new/", {**IN_PROJECT, **SCOPE, "matching": "dp", "file": LINES}, own=True),
    *form("editor", "/runs/import/", {**IN_PROJECT, "corpus": "{memory}", "file": RESULTS}, own=True),
    *read(
        "viewer", "/runs/{run}/?method=dp&compare=plain", "/runs/{run}/inputs/1/", "/runs/{run}/signature/"
    ),
    *read("viewer", "/runs/{busy_run}/", "/runs/{busy_run}/progress/"),
    *read("viewer", *(f"/runs/{{run}}/export/?format={extension}" for extension in WRITERS)),
    *form("editor", "/runs/{run}/add/", {"file": File("outside.jsonl", "{results_for_run}")}),
    Ask("editor", "POST /runs/{busy_run}/cancel/"),
    Ask("editor", "POST /runs/{stopped_run}/resume/"),
    *form("editor", "/runs/{run}/delete/"),
    *read("viewer", "/runs/{run}/evaluation/", "/runs/{run}/evaluation/{grid}/{row}/{column}/"),
    *read("viewer", *(f"/runs/{{run}}/evaluation/files/{name}" for name in EVALUATION_FILES)),
    Ask("editor", "POST /runs/{run}/evaluation/"),
    # Studies and judgments
    *read("viewer", "/studies/", "/judgments/", own=True),
    *read("viewer", "/judgments/export/judgments.csv", "/judgments/export/judgments.jsonl", own=True),
    *read("viewer", "/judgments/{judgment}/"),
    Ask("author", "POST /judgments/{judgment}/"),
    *read("editor", "/studies/new/?run={run}", own=True),
    Ask("editor", "POST /studies/new/", {**IN_PROJECT, **DESIGN, "chosen": "{run}:dp"}),
    *read("viewer", "/studies/{study}/", "/studies/{study}/preview/", "/studies/{study}/results/"),
    *read(
        "viewer",
        *(f"/studies/{{study}}/export/{n}" for n in (*STUDY_FILES, "methods-1.svg", "automatic.svg")),
    ),
    Ask("editor", "POST /studies/{study}/links/", {"label": "{name}"}),
    Ask("editor", "POST /studies/{study}/links/{link}/revoke/"),
    *form("owner", "/studies/{study}/annotators/1/", {"do": "erase"}),
    *form("editor", "/studies/{unanswered_study}/settings/", STUDY),
    *form("editor", "/studies/{unanswered_study}/delete/"),
    # Writing
    *read("viewer", "/write/", "/write/drafts/", "/write/phrases/", own=True),
    *read("author", "/write/drafts/{draft}/"),
    Ask("author", "POST /write/drafts/{draft}/delete/"),
    query("/write/check/", sentences=["{text}"]),
    query("/write/sentence/", text="{text}"),
    query("/write/phrases/found/", pattern="the ?"),
    query("/write/phrases/lines/", phrase="the fee"),
    Ask(
        "viewer",
        "POST /write/save/",
        {**SCOPE, "text": "A", "draft": "{draft}", "revision": 1},
        lenient="draft",
    ),
    Ask("account", "POST /write/open/", {"file": LINES}, writes=False),
    # Translating
    *read("viewer", "/translate/", "/translate/tools/", own=True),
    *form(
        "editor", "/translate/new/", {"project": "{project}", "memory": "{memory}", "file": LINES}, own=True
    ),
    *read(
        "viewer",
        *(f"/translate/{{document}}/{tab}" for tab in ("", "analysis.csv", "download/", "progress/")),
    ),
    *read("viewer", "/translate/{document}/review/"),
    Ask("editor", "POST /translate/{document}/", WEIGHTS),
    Ask("editor", "POST /translate/{document}/work/"),
    *form("editor", "/translate/{document}/settings/", {"memory": "{memory}"}),
    *form("editor", "/translate/{document}/delete/"),
    Ask("viewer", "POST /translate/matches/", {"document": "{document}", "number": 2}, writes=False),
    Ask("editor", "POST /translate/tools/", {**IN_PROJECT, "memories": ["{memory}"]}),
    Ask("editor", "POST /translate/tools/{address}/revoke/"),
    *read("nobody", "/amagama/{address_secret}/languages/", "/amagama/{address_secret}/en/de/unit/{text}"),
]
