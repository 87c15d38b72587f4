"""Every small edit that might mend a passage: a word swapped, added or dropped, or words reordered."""

import tomllib
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from retrieval.index.ragged import starts_of
from retrieval.index.vocabulary import Vocabulary, numbering
from retrieval.kernels import Flags, Floats, Ints
from retrieval.phrases.chooser import Choices
from retrieval.phrases.fluency import Fluency, Passage
from retrieval.phrases.kneser_ney import NOTHING
from retrieval.phrases.results import Kind
from retrieval.phrases.wording import Wording
from retrieval.text.lexicon import lexicon_for


class Move(NamedTuple):
    kind: Kind
    action: Literal["swap", "sound", "add", "drop", "turn"]


# Each move with its part of the false alarms: how many of 10,000 sound words it may flag.
ALARMS = {
    Move("preposition", "swap"): 47,
    Move("inflection", "swap"): 35,
    Move("article", "swap"): 2,
    Move("article", "sound"): 0.5,
    Move("article", "add"): 2.5,
    Move("article", "drop"): 1,
    Move("preposition", "add"): 1.5,
    Move("preposition", "drop"): 1,
    Move("order", "turn"): 1.5,
    Move("synonym", "swap"): 1.5,
}
MOVES = list(ALARMS)
CHOICES = Move("preposition", "swap"), Move("inflection", "swap")
_ORDERS = ((1, 0), (1, 2, 0), (2, 0, 1))
_WIDTH = 3
# The count that stands in for none.
_NEVER = 0.1


class Edits(NamedTuple):
    passage: Passage
    moves: Ints
    spans: Ints
    """Start and end in the stream. An added word's span is the word after it."""
    replacements: Ints

    def only(self, kept: Flags) -> "Edits":
        return Edits(self.passage, self.moves[kept], self.spans[kept], self.replacements[kept])

    def made_by(self, moves: Container[Move]) -> Flags:
        return np.array([move in moves for move in MOVES])[self.moves]

    def gains(self, fluency: Fluency) -> Floats:
        found = fluency.gains(self.passage, self.spans, self.replacements, self.made_by(CHOICES))
        # Between `a` and `an` the next word alone decides.
        by_sound, stream = self.made_by([Move("article", "sound")]), self.passage.stream
        ids, (starts, ends) = fluency.encode(self.passage.words), self.spans[by_sound].T
        new, old = (
            fluency.pair_counts(ids[article], ids[stream[ends]]) + _NEVER
            for article in (self.replacements[by_sound, 0], stream[starts])
        )
        found[by_sound] = np.log(new / old)
        return found


@dataclass(frozen=True, eq=False)
class Editor:
    language: str
    wording: Wording

    @property
    def known(self) -> frozenset[str]:
        return self.wording.known

    def edits(self, words: list[str]) -> Edits:
        """For sentences with an empty word before, between and after them."""
        numbers = numbering()
        stream = np.array([numbers[word] for word in words], np.int32)
        distinct = list(numbers)
        rows, sizes = [], []
        for word in distinct:
            found = list(self._rewrite(word)) if word.isalpha() else []
            sizes.append(len(found))
            for move, new in found:
                rows.append(
                    [MOVES.index(move), *map(numbers.__getitem__, new), *[NOTHING] * (_WIDTH - len(new))]
                )
        counts = np.array(sizes)[stream]
        places = np.repeat(np.arange(len(stream)), counts)
        chosen = (
            starts_of(np.array(sizes))[stream[places]] + np.arange(len(places)) - starts_of(counts)[places]
        )
        table = np.array(rows, np.int32).reshape(-1, 1 + _WIDTH)[chosen]
        moves, spans, replacements = [table[:, 0]], [np.stack([places, places + 1], 1)], [table[:, 1:]]

        movable = np.array([word in self.known for word in distinct])[stream]
        for order in _ORDERS:
            windows = np.arange(len(stream) - len(order))[:, None] + np.array(order)
            windows = windows[movable[windows].all(axis=1)]
            moves.append(np.full(len(windows), MOVES.index(Move("order", "turn"))))
            spans.append(np.stack([windows.min(axis=1), windows.max(axis=1) + 1], 1))
            replacements.append(np.full((len(windows), _WIDTH), NOTHING, np.int32))
            replacements[-1][:, : len(order)] = stream[windows]
        passage = Passage(list(numbers), stream)
        return Edits(passage, np.concatenate(moves), np.concatenate(spans), np.concatenate(replacements))

    def choices(self, vocabulary: Vocabulary) -> Choices:
        """For each word, the prepositions or inflections that may stand in its place."""
        prepositions = [word for word in _function_words(self.language)["prepositions"] if word in self.known]
        lists = [
            [other for other in prepositions if other != word] if word in prepositions else self.forms(word)
            for word in vocabulary.words
        ]
        starts = starts_of(np.array([len(others) for others in lists]))
        return Choices(starts, vocabulary.encode([other for others in lists for other in others]))

    def forms(self, word: str) -> list[str]:
        lists = _function_words(self.language)
        if not word.isalpha() or word in lists["prepositions"] or word in lists["articles"]:
            return []
        irregular = [
            form for forms in lists["forms"] if word in forms for form in forms if form in self.known
        ]
        forms = dict.fromkeys([*irregular, *self.wording.inflections.of(word, self.known)])
        return [form for form in forms if form != word and self.keeps_sense(word, form)]

    def alike(self, word: str, count: int) -> list[str]:
        """Words that the corpus uses as it does this one, other than its opposites."""
        nearest = self.wording.similar.nearest(word, 2 * count)
        return [other for other in nearest if self.keeps_sense(word, other)][:count]

    def keeps_sense(self, word: str, other: str) -> bool:
        """False for opposites, and where a number, a negation or a modal would change."""
        lexicon = lexicon_for(self.language)
        return lexicon.guard(word) == lexicon.guard(other) and not lexicon.contrast(word, other)

    def _rewrite(self, word: str) -> Iterator[tuple[Move, tuple[str, ...]]]:
        lists = _function_words(self.language)
        closed: tuple[tuple[Kind, list[str], list[str]], ...] = (
            ("preposition", lists["prepositions"], lists["omitted"]),
            ("article", lists["articles"], lists["articles"]),
        )
        for kind, members, omitted in closed:
            if word in members:
                others = (other for other in members if other != word and other in self.known)
                yield from ((Move(kind, "swap"), (other,)) for other in others)
            else:
                yield from ((Move(kind, "add"), (other, word)) for other in omitted if other in self.known)
            if word in omitted:
                yield Move(kind, "drop"), ()
        if word in (by_sound := lexicon_for(self.language).follow_sound):
            yield from ((Move("article", "sound"), (other,)) for other in sorted(by_sound - {word}))
        if word not in lists["prepositions"] and word not in lists["articles"]:
            forms = self.forms(word)
            yield from ((Move("inflection", "swap"), (form,)) for form in forms)
            for other in self.wording.similar.mutual.get(word, ()):
                if other not in forms and self.keeps_sense(word, other):
                    yield Move("synonym", "swap"), (other,)


@cache
def _function_words(language: str) -> dict[str, Any]:
    languages = tomllib.loads(Path(__file__).with_name("function_words.toml").read_text("utf-8"))
    listed = languages.get(language.partition("-")[0].lower(), {})
    lists = {name: listed.get(name, "").split() for name in ("prepositions", "omitted", "articles")}
    return {**lists, "forms": [forms.split() for forms in listed.get("forms", [])]}
