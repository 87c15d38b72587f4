"""A run's signature in words: as facts for its page, and as one line for a table."""

from webapp.runs.models import Run
from webapp.search.plain import Json


def facts_of(run: Run) -> dict[str, str]:
    signature, inputs = run.signature, run.signature.get("inputs", {})
    corpora = signature.get("corpora", [])
    # A derived corpus goes by its origin, so that the same seed gives the same line.
    origins = inputs.get("from", corpora)
    facts = {
        "Quiltwork": signature.get("version", ""),
        "corpora": "; ".join(
            f"{origin['name']} (revision {origin['revision']}, {corpus['segments']:,} segments searched)"
            for origin, corpus in zip(origins, corpora, strict=False)
        ),
        "held out": _split(inputs["held_out"]) if "held_out" in inputs else "",
        "files": _files(inputs.get("files", [])),
        "skipped": "; ".join(f"{reason}: {n:,}" for reason, n in sorted(inputs.get("skipped", {}).items())),
        "outside results": _files(signature.get("outside", [])),
        "paraphrases": "; ".join(
            f"{_table(table['name'], origins, corpora)} "
            f"({table['rules']:,} {'verdicts' if table['verdicts'] else 'rules'})"
            for table in signature.get("paraphrases", [])
        ),
        "sentence model": ", ".join(dict.fromkeys(filter(None, (c["model"] for c in corpora)))),
        "FastText": ", ".join(dict.fromkeys(filter(None, (c["word_vectors"] for c in corpora)))),
        "tokens": signature.get("tokeniser", ""),
    }
    return {name: fact for name, fact in facts.items() if fact}


def options_in_words(method: Json) -> str:
    if method["options"] is None:
        return "an outside system"
    paper = method["options"]["method"] in ("dp", "dpga")
    return ", ".join(
        f"{name}={value}"
        for name, value in sorted(method["options"].items(), key=lambda item: (item[0] != "method", item[0]))
        if value not in (None, [], ()) and (paper or not name.endswith("_filter"))
    )


def signature_line(run: Run) -> str:
    methods = "; ".join(f"{method['label']} ({options_in_words(method)})" for method in run.methods)
    return " | ".join(f"{name}: {fact}" for name, fact in (facts_of(run) | {"methods": methods}).items())


def _split(split: Json) -> str:
    limited = split["min_words"] or split["max_words"]
    lengths = f", sources of {split['min_words'] or 1} to {split['max_words'] or 'any number of'} words"
    return f"{split['size']:,}, seed {split['seed']}{lengths if limited else ''}"


def _files(files: list[Json]) -> str:
    return ", ".join(f"{file['name']} (SHA-256 {file['sha256'][:12]})" for file in files)


def _table(name: str, origins: list[Json], corpora: list[Json]) -> str:
    for origin, corpus in zip(origins, corpora, strict=False):
        if origin is not corpus:
            name = name.replace(corpus["name"], f"the rest of {origin['name']}")
    return name
