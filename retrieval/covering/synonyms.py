"""Meaning as `balanced` sees it. A word stays uncovered rather than being covered wrongly.

Close vectors alone would let *red* cover *blue*. So a pair must also pass the lists of opposites and closed
classes, and be translated alike where the memory knows both words. Where it does not, the vectors must be
closer. Trusted paraphrase rules count as well.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

import numpy as np

from retrieval.covering.pieces import attested_pieces, hosts
from retrieval.covering.query import Link, Query
from retrieval.errors import ModelError
from retrieval.index.index import Index
from retrieval.index.model import ENGLISH_MODEL
from retrieval.index.stored import Stored, places_of
from retrieval.kernels import Floats
from retrieval.matching.hits import find_offers
from retrieval.paraphrases import checked
from retrieval.paraphrases.opposites import opposition
from retrieval.paraphrases.trust import MIN_EVIDENCE
from retrieval.text.lexicon import lexicon_for

# Chosen on the tuning half of the model-labelled word pairs. Other models than the English one set related
# words closer together, and get the multilingual one's bar.
LEAST_COSINE = 0.4
LEAST_AGREEMENT = 0.15
COSINE_ALONE = 0.65
COSINE_ALONE_ELSEWHERE = 0.8
_NEAREST_WORDS = 10
_SHORTEST_COMPONENT = 3


class Synonyms:
    def __init__(self, query: Query) -> None:
        self.notes: list[str] = []
        self._query = query
        self._lexicon = lexicon_for(query.indexes[0].language)
        self._label = cache(self._lexicon.guard)
        self._lacking = [place for place in query.word_places if not query.longest[place]]
        self._found = {place: self._in_corpus(place) for place in self._lacking}

    @cached_property
    def stand_ins(self) -> dict[int, list[str]]:
        """For each word that the corpus lacks, its synonyms there or else the words with the same stem."""
        found = {place: words for place, words in self._found.items() if words}
        for piece in sorted(attested_pieces(self._query), key=lambda piece: -len(piece.text)):
            if piece.place not in found:
                found[piece.place] = [
                    word
                    for _, part, _ in self._query.parts
                    for word in hosts(part.source.vocabulary, piece.text)
                ]
        return found

    def reworded(self) -> list[str]:
        return [(self._found.get(place) or [word])[0] for place, word in enumerate(self._query.words)]

    def links(self, examples: list[Stored]) -> dict[Stored, list[Link]]:
        """How each example covers, in meaning, the words that none of them has."""
        words, held = self._query.words, {word for example in examples for word in example.words}
        own = set(words)
        missing = [place for place in self._query.word_places if words[place] not in held]
        links = defaultdict(list)
        for example in examples if missing else ():
            spare = [word for word in dict.fromkeys(example.words) if word not in own]
            alike = self._alike(example.index, [words[place] for place in missing], spare)
            for place, others in zip(missing, alike, strict=True):
                for other in islice(others, 1):
                    at = example.words.index(other)
                    links[example].append(Link(place, place + 1, at, at + 1))
            for start, end, head, tail, left in self._rules:
                if not set(missing).isdisjoint(range(start, end)):
                    links[example] += [
                        Link(start, end, at + head, at + len(left) - tail)
                        for at in places_of(left, example.words)[:1]
                    ]
        return dict(links)

    @cached_property
    def _rules(self) -> list[tuple[int, int, int, int, list[str]]]:
        """The trusted rules that fit the input: where, the words shared at each end, and the left side."""
        found = []
        for index, part, _ in self._query.parts:
            for offer in find_offers(index, part.source, self._query.words, self._query.rulebook).tolist():
                left = [
                    part.source.vocabulary.words[word]
                    for word in offer[checked.LEFT :][: offer[checked.LENGTH]]
                ]
                found.append(
                    (offer[checked.START], offer[checked.END], offer[checked.HEAD], offer[checked.TAIL], left)
                )
        return found

    def _in_corpus(self, place: int) -> list[str]:
        word, found = self._query.words[place], []
        for start, end, head, tail, left in self._rules:
            if start <= place < end:  # The longest word of the rule is the likeliest to find its place.
                found.append(max(left[head : len(left) - tail], key=len))
        for index in self._query.indexes:
            if (vectors := self._vectors(index, [word])) is not None and vectors.any():
                keys = list(index.embedding.words.nearest(vectors[0], _NEAREST_WORDS))
                near = {
                    other: None for part in index.parts for other in part.source.vocabulary.with_keys(keys)
                }
                found += self._alike(index, [word], list(near))[0]
        return [other for other in found if other not in self._query.words]

    def _alike(self, index: Index, words: list[str], others: list[str]) -> list[Iterable[str]]:
        """For each word, those of the others that mean the same, the closest first."""
        labels = [self._label(word) for word in words]
        found: list[Iterable[str]] = [
            [other for other in others if self._label(other) == label] if label.startswith("number") else []
            for label in labels
        ]
        free = [number for number, label in enumerate(labels) if not label]
        vectors = self._vectors(index, [*(words[at] for at in free), *others]) if free and others else None
        if vectors is not None:
            cosines = vectors[: len(free)] @ vectors[len(free) :].T
            for row in np.flatnonzero(cosines.max(axis=1) >= LEAST_COSINE).tolist():
                found[free[row]] = self._closest_first(index, words[free[row]], others, cosines[row])
        return found

    def _closest_first(self, index: Index, word: str, others: list[str], cosines: Floats) -> Iterator[str]:
        for number in np.argsort(-cosines)[: np.count_nonzero(cosines >= LEAST_COSINE)].tolist():
            if self._mean_the_same(index, word, others[number], cosines[number]):
                yield others[number]

    def _mean_the_same(self, index: Index, word: str, other: str, cosine: float) -> bool:
        translations = index.translations
        if self._lexicon.contrasts.agree(word, other):
            alike = True
        elif min(translations.count(word), translations.count(other)) >= MIN_EVIDENCE:
            alike = translations.agreement(word, other, strict=False) >= LEAST_AGREEMENT
        elif (word in other or other in word) and abs(len(word) - len(other)) >= _SHORTEST_COMPONENT:
            alike = False  # A compound lies close to its parts, yet a snowman is not snow.
        else:
            is_english = Path(index.embedding.model).name == Path(ENGLISH_MODEL).name
            alike = cosine >= (COSINE_ALONE if is_english else COSINE_ALONE_ELSEWHERE)
        return alike and not self._label(other) and not opposition(index)(word, other)

    def _vectors(self, index: Index, words: list[str]) -> Floats | None:
        try:
            return index.embedding.word_vectors(words) if index.embedding.words else None
        except ModelError as error:
            self.notes[:] = [f"Words that the corpus lacks were not looked up by meaning. {error}"]
            return None
