"""The index and the rules as they stood when a run began, which it searches from start to end.

An index's files never change, so links to those that its manifest names are a snapshot.
"""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from retrieval import Index
from retrieval.errors import DamagedIndexError, QuiltworkError
from retrieval.index.arrays import publish
from retrieval.index.folder import IndexFolder
from retrieval.index.manifest import Manifest
from retrieval.paraphrases.table import RuleTable
from webapp.corpora.indexing import store_of
from webapp.corpora.models import Corpus
from webapp.runs.models import Run
from webapp.search.plain import Json
from webapp.search.scope import Scope

_SETTINGS = ("name", "source_language", "target_language", "penalty", "meaning", "word_vectors")


@dataclass(frozen=True, kw_only=True)
class Snapshot(Scope):
    """Its corpora are unsaved stand-ins, so renaming or deleting the real ones changes nothing."""

    folder: Path
    tables: list[str]

    @cached_property
    def indexes(self) -> list[Index]:
        return [
            IndexFolder(self.folder / f"index-{number}").open(corpus.name, corpus.penalty)
            for number, corpus in enumerate(self.corpora)
        ]

    @cached_property
    def paraphrases(self) -> list[RuleTable]:
        return [RuleTable.load(self.folder / f"rules-{n}", name) for n, name in enumerate(self.tables)]


def snapshot_of(run: Run) -> Snapshot:
    corpora = [
        Corpus(pk=0, project=run.project, **{name: corpus[name] for name in _SETTINGS})
        for corpus in run.signature["corpora"]
    ]
    folder = run.folder / run.plan["snapshot"]
    snapshot = Snapshot(
        corpora, folder=folder, tables=[each["name"] for each in run.signature["paraphrases"]]
    )
    try:
        _ = snapshot.indexes, snapshot.paraphrases
    except DamagedIndexError as error:
        # The corpora may have changed since, so it cannot be made again.
        raise QuiltworkError("The run's snapshot is missing or damaged. Start a new run.") from error
    return snapshot


def take_snapshot(run: Run, scope: Scope, name: str) -> None:
    """Write the folder `name`, and describe it in the run, which is left unsaved."""
    corpora = []
    for number, corpus in enumerate(scope.corpora):
        folder = link_index(store_of(corpus), run.folder / name / f"index-{number}")
        corpora.append(described(corpus, folder.open()))
    for number, table in enumerate(scope.paraphrases):
        table.save(run.folder / name / f"rules-{number}")
    tables = [
        {"name": table.name, "rules": len(table), "verdicts": len(table.judged_keys) == len(table)}
        for table in scope.paraphrases
    ]
    run.signature |= {"corpora": corpora, "paraphrases": tables}
    run.plan["snapshot"] = name


def described(corpus: Corpus, index: Index) -> Json:
    facts = {"revision": index.revision, "segments": len(index), "model": index.embedding.model}
    return {name: getattr(corpus, name) for name in _SETTINGS} | facts


def link_index(
    source: IndexFolder, target: Path, choose: Callable[[Manifest], Manifest] = lambda manifest: manifest
) -> IndexFolder:
    target.mkdir(parents=True, exist_ok=True)
    with source.lock():
        manifest = choose(source.manifest())
        stems = manifest.stems()
        for file in source.path.iterdir():
            if file.name.partition(".")[0] in stems:
                try:
                    (target / file.name).hardlink_to(file)
                except OSError:  # Not every file system has links.
                    shutil.copy2(file, target / file.name)
    publish(target / "manifest.json", [manifest.content()])
    return IndexFolder(target)
