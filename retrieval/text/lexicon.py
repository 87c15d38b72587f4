"""What is known of a language's words: which ones a paraphrase must keep, and which exclude each other.

The knowledge is in `lexicons/`, a folder per language. A *label* names what a guarded word stands for, so
`five` and `5` are both `number:5`, and `must` and `shall` both `modal:must`.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from retrieval.text.contrasts import Contrasts
from retrieval.text.numbers import DIGITS, SIGNS
from retrieval.text.tokens import PLACEHOLDER

FOLDER = Path(__file__).with_name("lexicons")
NEGATION = "negation"

_DIGIT = re.compile(f"[{DIGITS}]")
_ORDINAL = re.compile(r"(\d+)(\D+)")
_ROMAN = "(?=[ivxl]{2})(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
# A letter alone is a label, unless it is part of a word or an abbreviation: T-shirt, it's, e.g., file(s).
_LETTER = r"[a-z](?![-'a-z\d]|\.[a-z])(?<![a-z\d][-'.][a-z])(?<![a-z]\([se])"


class Lexicon:
    def __init__(self, data: dict[str, Any], contrasts: str = "") -> None:
        self.checks_negation = "negations" in data
        self.contrasts = Contrasts(contrasts, data)
        self.follow_sound = frozenset(data.get("follow_sound", "").split())
        """Words whose form depends on the sound after them, as `a` and `an` do."""
        self._spaced = data.get("spaced", True)
        self._ordinal_endings = set(data.get("ordinal_endings", "").split())
        self._tokens: dict[str, str] = data.get("tokens", {})
        self._labels = _label_phrases(data)
        # Such words are labels or dates only with a capital: `Part A`, `in May`.
        self._capitalised = {word: self._take_date(word) for word in data.get("capitalised", "").split()}
        self._patterns = list(data.get("patterns", {}))
        patterns = "".join(f"({'|'.join(listed)})|" for listed in data.get("patterns", {}).values())
        # Without a list we cannot tell labels from short words, so only `(b)` and `b)` are read as labels.
        labels = rf"(?=[a-z](?![a-z\d])|[ivxl]{{2}})(?<![a-z\d])(?:{_LETTER}|{_ROMAN})(?![a-z\d])"
        labels += "" if data else r"(?=\))"
        phrases = _any_of(self._labels) if self._labels else "(?!)"
        choice = f"(?:{patterns}({phrases}|{labels}))"
        self._guarded = re.compile(rf"\W{choice}(?!\w)" if self._spaced else choice)

    def guard(self, word: str) -> str:
        """The labels of one case-folded token, joined by spaces: none for an ordinary word."""
        if word in self._tokens:
            return self._tokens[word]
        if PLACEHOLDER.fullmatch(word):
            return f"placeholder:{word}"
        if _DIGIT.search(word) or word in SIGNS:
            return self.label_figure(word)
        return " ".join(label for _, label in self.find_labels(word if self.checks_negation else f"{word})"))

    def contrast(self, a: str, b: str) -> bool:
        """Whether two case-folded words exclude each other: red and blue, safe and unsafe, two and three."""
        if a == b:
            return False
        if len(a) == len(b) == 1 and (a + b).isascii() and (a + b).isalpha():
            return True
        if (first := self.guard(a)) and (second := self.guard(b)) and first != second:
            return True
        return self.contrasts.exclude(a, b)

    def label_figure(self, figure: str) -> str:
        ordinal = _ORDINAL.fullmatch(figure)
        if ordinal and ordinal[2] in self._ordinal_endings:
            return f"ordinal:{ordinal[1]}"
        return f"number:{figure}"

    def find_labels(self, text: str, folded: str = "") -> Iterator[tuple[int, str]]:
        """The labels of the guarded words, figures aside, each with the offset at which its word ends."""
        for found in self._guarded.finditer(f" {folded or fold(text)}"):
            group = found.lastindex or 0
            word, end = " ".join(found[group].split()), found.end() - 1
            if group <= len(self._patterns):
                labels = [_spell_out(label, word) for label in self._patterns[group - 1].split()]
            elif word in self._capitalised and _is_name(text, end - len(word), end):
                labels = self._capitalised[word]
            elif word in self._labels and not (len(word) == 1 and text[end : end + 1] == ")" and word <= "z"):
                labels = self._labels[word]
            else:
                labels = [f"number:{word}"]
            for label in labels:
                if label != "ordinary":
                    yield end, label

    def _take_date(self, word: str) -> list[str]:
        labels = self._labels[word]
        dates = [label for label in labels if label.startswith(("month", "weekday"))]
        self._labels[word] = [label for label in labels if label not in dates]
        return dates or [f"number:{word}"]


def lexicon_for(language: str) -> Lexicon:
    """The lexicon for a language tag. One without word lists still guards figures and placeholders."""
    return _load(language.replace("_", "-").partition("-")[0].lower())


def fold(text: str) -> str:
    """Lower case and plain apostrophes, at the same offsets."""
    return text.replace("İ", "i").replace("’", "'").lower()


@cache
def _load(language: str) -> Lexicon:
    folder = FOLDER / language
    if not (language.isalpha() and language.isascii() and len(language) <= 3 and folder.is_dir()):
        return Lexicon({})
    words, contrasts = ((folder / name).read_text("utf-8") for name in ("words.toml", "contrasts.txt"))
    return Lexicon(tomllib.loads(words), contrasts)


def _label_phrases(data: dict[str, Any]) -> dict[str, list[str]]:
    """A phrase on several lists gets all their labels: `cannot` is a modal and then a negation."""
    lists = {
        **{f"modal:{force}": words for force, words in data.get("modals", {}).items()},
        **{f"number:{value}": words for value, words in data.get("numbers", {}).items()},
        **{f"ordinal:{value}": words for value, words in data.get("ordinals", {}).items()},
        **{f"month:{month}": words for month, words in enumerate(data.get("months", []), 1)},
        **{f"weekday:{day}": words for day, words in enumerate(data.get("weekdays", []), 1)},
        NEGATION: data.get("negations", ""),
        "ordinary": data.get("ordinary", ""),
    }
    labels = defaultdict(list)
    for label, words in lists.items():
        for phrase in {*words.split(), *words.casefold().split()}:
            labels[phrase.replace("_", " ")].append(label)
    return dict(labels)


def _spell_out(label: str, word: str) -> str:
    return f"number:{word}" if label == "number" else label


def _is_name(text: str, start: int, end: int) -> bool:
    """Whether the word has a capital that neither the start of a sentence nor a heading explains."""
    before, after = text[max(0, start - 4) : start].rstrip()[-1:], text[end : end + 2].strip()
    if not text[start].isupper():
        return False
    if end - start > 1 and (after[:1].isdigit() or not after):
        return True
    return before not in ".!?:\"“'‘«„" and (before.isdigit() or not text.isupper())


def _any_of(phrases: Iterable[str]) -> str:
    """A pattern for the longest of the phrases, as a trie: `re` would try a flat list one by one."""
    branches = []
    for first, group in groupby(sorted(phrases, reverse=True), key=lambda phrase: phrase[:1]):
        rests = [phrase[1:] for phrase in group]
        branches.append(first and (r"\s" if first == " " else re.escape(first)) + _any_of(rests))
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"
