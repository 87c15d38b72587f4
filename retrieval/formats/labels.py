"""What the heading of a column, or the suffix of a file's name, says about the text under it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from unicodedata import normalize

from retrieval.errors import InputError
from retrieval.formats.files import extension
from retrieval.formats.papers.details import PAPER_DETAILS
from retrieval.text.languages import normalise_language

_ROLE_WORDS = {
    "source": "source src input original msgid sentence quelle quelltext ausgangstext origen",
    "target": "target tgt trg reference translation translated msgstr ziel zieltext übersetzung cible "
    "traduction destino traducción",
    "context": "context msgctxt key kontext contexte",
    "document": "document doc file filename",
    "author": "author translator creator",
    "date": "date changed modified created",
    "other": "note notes comment comments status location score position #",
}
_LONGEST_HEADING = 60
_SUBTAGS = {"simplified": "hans", "traditional": "hant", "brazil": "br", "canada": "ca"}
_FILLER_WORDS = {"text", "segment", "string", "term", "texte", "texto"}
_LANGUAGE_NAMES = """
    ar arabic العربية; bg bulgarian български; bn bengali; ca catalan català; cs czech čeština tschechisch;
    cy welsh cymraeg; da danish dansk; de german deutsch allemand alemán tedesco; el greek ελληνικά;
    en english englisch anglais inglés inglese; es spanish español spanisch espagnol spagnolo;
    et estonian eesti; eu basque euskara; fa persian farsi فارسی; fi finnish suomi; fil filipino;
    fr french français französisch francés francese; ga irish gaeilge; he hebrew עברית; hi hindi हिन्दी;
    hr croatian hrvatski; hu hungarian magyar; id indonesian; is icelandic íslenska;
    it italian italiano italienisch italien; ja japanese 日本語; ko korean 한국어; lt lithuanian lietuvių;
    lv latvian latviešu; ms malay; mt maltese malti; nl dutch nederlands niederländisch; no norwegian norsk;
    pl polish polski polnisch; pt portuguese português portugiesisch portugais; ro romanian română;
    ru russian русский russisch russe; sk slovak slovenčina; sl slovenian slovene slovenščina; sr serbian;
    sv swedish svenska; sw swahili; ta tamil; th thai ไทย; tr turkish türkçe; uk ukrainian українська;
    ur urdu; vi vietnamese; yue cantonese; zh chinese 中文
"""
_ROLES = {word: role for role, words in _ROLE_WORDS.items() for word in words.split()}
_CODES = {name: code for code, *names in map(str.split, _LANGUAGE_NAMES.split(";")) for name in names}
_SIDE_WITH_TAG = re.compile(r"(source|target) \(([a-z]{2,3}(?:-\w+)*)\)")
_WORD = re.compile(r"[^\s()\[\]:,._-]+")


@dataclass(frozen=True)
class Label:
    role: str = ""
    language: str = ""

    @property
    def names_text(self) -> bool:
        return self.role in ("source", "target") or bool(self.language and not self.role)


def read_label(heading: str) -> Label | None:
    """Understands `de`, `pt_BR`, `German`, `English (UK)`, `Source text`, `target_de` and their like."""
    heading = normalize("NFKC", heading) if len(heading) < _LONGEST_HEADING else ""
    if heading in PAPER_DETAILS:
        return Label(heading)
    if side := _SIDE_WITH_TAG.fullmatch(heading):
        with suppress(InputError):
            return Label(side[1], normalise_language(side[2]))
    words = _WORD.findall(heading.casefold())
    if words == ["text"]:
        return Label("source")
    roles = [_ROLES[word] for word in words if word in _ROLES]
    rest = [_SUBTAGS.get(word, word) for word in words if word not in _ROLES and word not in _FILLER_WORDS]
    if len(roles) > 1:
        return Label("other") if not rest else None
    role = "".join(roles)
    if not rest:
        return Label(role) if role else None
    if rest[0] in _CODES and (
        len(rest) == 1 or "(" in heading or len(rest[1]) == 2 or rest[1] in _SUBTAGS.values()
    ):
        code = _CODES[rest[0]]
        return Label(role, plain_language_code("-".join([code, *rest[1:]])) or code)
    # Words with a space between them are prose ("no go", "be it"), however much they look like a tag.
    language = plain_language_code("-".join(rest)) if role or " " not in heading.strip() else ""
    return Label(role, language) if language else None


def plain_language_code(text: str) -> str:
    """The tag, if the text is plainly one. Most three-letter words are valid codes: val, dev, txt."""
    if not re.fullmatch(r"[a-z]{2,3}([-_][a-z]{4})?([-_]([a-z]{2}|\d{2,3}))?", text, re.IGNORECASE):
        return ""
    try:
        tag = normalise_language(text)
    except InputError:
        return ""
    language = tag.partition("-")[0]
    return tag if len(language) == 2 or language in _CODES.values() else ""


def language_of_name(name: str) -> str:
    """The language in a name such as `train.en.gz` or `train.pt-BR.txt`."""
    return plain_language_code(extension(name.lower().removesuffix(".gz").removesuffix(".txt"))[1:])
