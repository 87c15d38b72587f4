"""The yardstick for speeds: one scan of a corpus by rapidfuzz, with each token as one character."""

import json

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from retrieval.text.tokens import words
from tests.benchmarks.speed.timing import Call, expect

QUERIES = 200
CUTOFF = 0.5


class Scanner:
    def __init__(self, corpus):
        kept = corpus.folder / "characters.json"
        if not kept.exists():
            self.codes = {}
            encoded = [self.encode(source) for source, _ in corpus.pairs]
            kept.write_text(json.dumps([self.codes, encoded], ensure_ascii=False), encoding="utf-8")
        self.codes, self.sources = json.loads(kept.read_text(encoding="utf-8"))
        self._best = {}

    def encode(self, text):
        return "".join(self.codes.setdefault(word, _character(len(self.codes))) for word in words(text))

    def scan(self, queries):
        scorer = Levenshtein.normalized_similarity
        return process.cdist(queries, self.sources, scorer=scorer, score_cutoff=CUTOFF, workers=1)

    def best(self, texts):
        """The true best score of each text, or 0 if it is below the cutoff."""
        if missing := [query for query in map(self.encode, texts) if query not in self._best]:
            self._note(missing, self.scan(missing))
        return [self._best[self.encode(text)] for text in texts]

    def call(self, batches):
        return Call(self.scan, self._note, ([*map(self.encode, batch)] for batch in batches), per=QUERIES)

    def _note(self, queries, scores):
        expect(scores.shape == (len(queries), len(self.sources)), "a score for each query and segment")
        self._best.update(zip(queries, scores.max(axis=1).tolist(), strict=True))


def _character(number):
    return chr(number if number < 0xD800 else number + 0x800)
