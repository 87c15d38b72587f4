"""Keeping a stored index up to date. Any number of processes may call these, and may call them again.

Slow work is done outside the folder's lock and reconciled under it, so an edit never waits for a merge.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np

from retrieval.errors import DamagedIndexError
from retrieval.index.embedding import UNITS, Embedding, all_wanted_keys, next_shard
from retrieval.index.fasttext import fasttext_vectors
from retrieval.index.folder import IndexFolder, Mask
from retrieval.index.index import PART_ROWS, build_parts
from retrieval.index.learned import Learned
from retrieval.index.manifest import Manifest
from retrieval.index.part import Part
from retrieval.index.vectors import Shard, Vectors
from retrieval.kernels import Ints
from retrieval.records import Entry, Progress, stage

# Parts or shards that may pile up before they are joined, and the share of change that is worth a new start.
_MOST_PIECES = 4
_WORTHWHILE = 0.1


class IndexStore(IndexFolder):
    def __init__(self, path: str | Path) -> None:
        super().__init__(Path(path))

    def revision(self) -> int | None:
        """The revision of the corpus that the index holds, or None when there is no usable index."""
        try:
            return self.open().revision
        except DamagedIndexError:
            return None

    def rebuild(
        self,
        entries: Iterable[Entry],
        *,
        revision: int,
        language: str,
        target_language: str = "",
        progress: Progress | None = None,
    ) -> None:
        """Replace the form parts. Vectors that are sound stay, and the learned snapshot until the next."""
        with self.lock():
            manifest = old = Manifest(revision, language, target_language)
            with suppress(DamagedIndexError):
                old = self.manifest()
            manifest = replace(manifest, parts={}, model=old.model)
            for unit in (*UNITS, "fasttext"):
                setattr(manifest, unit, [name for name in getattr(old, unit) if self._is_sound(name, Shard)])
            manifest.learned = old.learned if old.learned and self._is_sound(old.learned, Learned) else ""
            manifest.last_removal = revision if manifest.learned else 0
            self._add(manifest, self.prepare(entries, progress))
            self.publish(manifest, old.files())

    def prepare(self, entries: Iterable[Entry], progress: Progress | None = None) -> list[str]:
        """Write parts that no search sees until `update` is given their names."""
        names: list[str] = []
        try:
            for part in build_parts(entries, progress):
                names.append(self.write(part))
        except BaseException:
            self.discard(names)
            raise
        return names

    def update(
        self,
        entries: Iterable[Entry],
        removed: Iterable[int],
        *,
        revision: int,
        prepared: Sequence[str] = (),
        progress: Progress | None = None,
    ) -> None:
        """Add or replace segments by id: those of `prepared` parts, and then `entries`.

        Those in `removed` go, unless `entries` has them.
        """
        with self.editing() as manifest:
            if manifest.revision < revision:
                older = list(manifest.parts)
                self._mask(manifest, older, self._add(manifest, prepared))
                before = dict(manifest.parts)
                added = self._add(manifest, self.prepare(entries, progress))
                gone = np.setdiff1d(np.fromiter(removed, np.int64), added)
                self._mask(manifest, list(before), np.concatenate([gone, added]))
                if not before.items() <= manifest.parts.items():
                    manifest.last_removal = revision
                manifest.changes += len(gone)
                manifest.revision = revision

    def needs_merge(self) -> bool:
        return bool(self._to_merge())

    def merge(self, progress: Progress | None = None) -> None:
        """Join the small parts, and those with many masked rows, into as few as will hold them."""
        self._rewrite(self._to_merge(), progress)

    def forget(self, progress: Progress | None = None) -> None:
        """Replace the files that still hold deleted text. `tidy` deletes them later."""
        before = self.manifest()
        masked = {name: self.read_part(name, mask) for name, mask in before.parts.items() if mask}
        self._rewrite(masked, stage(progress, 0, 0.3))
        index = self.open()
        for side in ("source", "target"):
            known = set(getattr(index.translations, side).words) - {""}
            if known.difference(*(getattr(part, side).vocabulary.words for part in index.parts)):
                self.learn(stage(progress, 0.3, 1))
                break
        self.discard(file.name for file in self.path.glob("usage.*"))  # The writing aid learns them again.
        with self.editing() as manifest:
            if manifest.last_removal == before.last_removal and not any(manifest.parts.values()):
                manifest.last_removal = 0

    def _rewrite(self, chosen: dict[str, Part], progress: Progress | None) -> None:
        if not chosen:
            return
        merged = self.prepare(chain.from_iterable(part.entries() for part in chosen.values()), progress)
        with self.editing() as manifest:
            if chosen.keys() <= manifest.parts.keys():  # Otherwise another writer has replaced them.
                now = [self.read_part(name, manifest.parts.pop(name)) for name in chosen]
                gone = [
                    then.ids[then.live & ~part.live] for then, part in zip(chosen.values(), now, strict=True)
                ]
                manifest.parts.update(dict.fromkeys(merged, ""))
                self._mask(manifest, merged, np.concatenate(gone))

    def needs_learning(self) -> bool:
        manifest = self.manifest()
        return not manifest.learned or manifest.changes > _WORTHWHILE * len(self.open())

    def learn(self, progress: Progress | None = None) -> None:
        before = self.manifest()
        learned = self.write(Learned.learn(self.open().parts, progress))
        with self.editing() as manifest:
            manifest.learned, manifest.changes = learned, max(manifest.changes - before.changes, 0)
            if not before.parts.items() <= manifest.parts.items():  # Its words may have been deleted since.
                manifest.last_removal = manifest.revision

    def embed(self, model: str, *, lane: int = 0, lanes: int = 1) -> tuple[int, int]:
        """Add one shard of vectors, and say how many of this lane's texts have one and how many there are."""
        index = self.open()
        embedding = index.embedding if index.embedding.model == model else Embedding(model)
        done = total = 0
        for unit in UNITS:
            wanted = all_wanted_keys(index.parts, unit)
            wanted = wanted[wanted % lanes == lane]
            missing = wanted[~getattr(embedding, unit).has(wanted)]
            if len(missing) and done == total:
                shard = next_shard(index.parts, embedding, unit, missing)
                name = self.write(shard)
                with self.editing() as manifest:
                    if manifest.model != model:
                        manifest.model, manifest.sentences, manifest.words = model, [], []
                    getattr(manifest, unit).append(name)
                done += len(shard.keys)
            done, total = done + len(wanted) - len(missing), total + len(wanted)
        return done, total

    def pack_vectors(self) -> None:
        """Join the shards. The largest is left alone while the others are small beside it."""
        for unit in UNITS:
            names = getattr(self.manifest(), unit)
            sizes = {name: len(self.read(name, Shard).keys) for name in names}
            names.sort(key=sizes.__getitem__)
            if names and sum(sizes.values()) < (1 + _WORTHWHILE) * sizes[names[-1]]:
                names.pop()
            if len(names) > 1:
                vectors = Vectors([self.read(name, Shard) for name in names])
                packed = [
                    self.write(shard) for shard in vectors.packed(all_wanted_keys(self.open().parts, unit))
                ]
                with self.editing() as manifest:
                    if set(names) <= set(current := getattr(manifest, unit)):
                        setattr(manifest, unit, [name for name in current if name not in names] + packed)

    def drop_vectors(self) -> None:
        with self.editing() as manifest:
            manifest.model, manifest.sentences, manifest.words = "", [], []

    def import_fasttext(
        self, path: str | Path | None, progress: Progress | None = None, name: str = ""
    ) -> None:
        """Take FastText word vectors from a .vec file, which errors call `name`."""
        shard = self.write(fasttext_vectors(self.open().parts, path, name, progress))
        with self.editing() as manifest:
            manifest.fasttext = [shard]

    def train_fasttext(self, progress: Progress | None = None) -> None:
        self.import_fasttext(None, progress)

    def _add(self, manifest: Manifest, names: Sequence[str]) -> Ints:
        """Returns the ids that these parts hold."""
        ids = np.concatenate([np.zeros(0, np.int64), *(self.read(name, Part).ids for name in names)])
        manifest.parts.update(dict.fromkeys(names, ""))
        manifest.changes += len(ids)
        return ids

    def _mask(self, manifest: Manifest, names: list[str], ids: Ints) -> None:
        for name in names:
            part = self.read_part(name, manifest.parts[name])
            if not (masked := part.without(ids)).size:
                del manifest.parts[name]
            elif masked is not part:
                manifest.parts[name] = self.write(Mask(masked.live))

    def _to_merge(self) -> dict[str, Part]:
        parts = {name: self.read_part(name, mask) for name, mask in self.manifest().parts.items()}
        worn = {name for name, part in parts.items() if part.size < (1 - _WORTHWHILE) * len(part.ids)}
        small = sorted(
            (name for name in parts if parts[name].size < PART_ROWS / 2), key=lambda name: parts[name].size
        )
        # A part is left out while it dwarfs all the smaller ones, so each row is merged a few times at most.
        while (
            small and _WORTHWHILE * parts[small[-1]].size > sum(parts[name].size for name in small[:-1]) + 100
        ):
            small.pop()
        return {
            name: parts[name]
            for name in parts
            if name in worn or (len(small) > _MOST_PIECES and name in small)
        }

    def _is_sound(self, name: str, kind: type) -> bool:
        with suppress(DamagedIndexError):
            return self.read(name, kind) is not None
        return False
