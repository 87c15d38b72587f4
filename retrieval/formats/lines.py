"""Bytes as lines of text. Only a line feed ends a line, so U+2028 or a form feed shifts no alignment."""

import codecs
import re
from collections.abc import Iterator
from itertools import chain, islice

import chardet

from retrieval.formats.files import File
from retrieval.formats.limits import MAX_LINE_CHARACTERS

NEVER_TEXT = r"\x00\ud800-\udfff"
"""For a character class: NUL and lone surrogates."""

_SAVE_AGAIN = "Save it as UTF-8 text and try again."
SAMPLE_LINES = 200
_NOT_TEXT = re.compile(f"[{NEVER_TEXT}]")
_ERAS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO | chardet.EncodingEra.LEGACY_MAC
# Windows-1252 stands for ISO-8859-1, which lacks only its marks. The others would claim short Western texts.
_UNLIKELY = ("iso8859-1", "mac-iceland", "mac-turkish")


def read_inputs(data: bytes, name: str) -> list[str]:
    """A command's input: one entry per line, empty lines included."""
    return list(read_lines(File.of(data, name)))


def read_lines(file: File, encoding: str = "") -> Iterator[str]:
    """The lines without their ends. An encoding that the format states yields only to a byte order mark."""
    if file.corrections.encoding:
        encoding = file.corrections.encoding
    elif not encoding or file.head().startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = detect_encoding(file)
    return chain.from_iterable(_blocks_of_lines(file, encoding))


def first_lines(file: File, encoding: str = "") -> list[str]:
    """Enough of the text's start to tell its layout."""
    filled = 0
    lines = []
    for line in islice(read_lines(file.quiet(), encoding), 100 * SAMPLE_LINES):
        lines.append(line)
        filled += bool(line.strip())
        if filled == SAMPLE_LINES:
            break
    return lines


def check_characters(file: File, line: int, text: str) -> str:
    """Escapes can spell what is not text, and what no database would store."""
    if found := _NOT_TEXT.search(text):
        raise file.error(line, f"The line spells U+{ord(found[0]):04X}, which is not text.", "Remove it.")
    return text


def detect_encoding(file: File) -> str:
    head = file.head()
    encoding = chardet.detect(head, encoding_era=_ERAS, exclude_encodings=_UNLIKELY)["encoding"]
    if encoding is None:
        raise file.error(None, "It is not a text file, or not what its extension says.", _SAVE_AGAIN)
    return "utf-8" if encoding == "ascii" or _is_flawed_utf_8(head) else encoding


def _is_flawed_utf_8(data: bytes) -> bool:
    """For one stray byte chardet names a code page, which garbles all the rest. As UTF-8 it is refused."""
    well_formed = data.decode("utf-8", "ignore")
    stray = len(data) - len(well_formed.encode())
    return 0 < 2 * stray <= len(well_formed) - len(well_formed.encode("ascii", "ignore"))


def _blocks_of_lines(file: File, encoding: str) -> Iterator[list[str]]:
    decoder = codecs.getincrementaldecoder(encoding)()
    count, rest, line_end = 0, "", ""
    for chunk in chain(file.chunks(), [b""]):
        try:
            text = rest + decoder.decode(chunk, final=not chunk)
        except UnicodeError as error:
            before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
            line = count + before.decode(encoding, "replace").count("\n") + 1
            problem = (
                f"The file starts as {encoding.upper()}, but this line is in another encoding or cut short."
            )
            raise file.error(line, problem, _SAVE_AGAIN) from error
        # Excel for Mac ends lines with a carriage return alone.
        line_end = line_end or ("\n" if "\n" in text else "\r" if "\r" in text[:-1] else "")
        if "\ufeff" in text:  # Files that were joined end to end have a byte order mark at each joint.
            text = text.replace("\n\ufeff", "\n").removeprefix("\ufeff")
        lines = text.replace("\r\n", "\n").split(line_end or "\n")
        if len(lines[0]) > MAX_LINE_CHARACTERS:
            problem = f"The line has more than {MAX_LINE_CHARACTERS:,} characters."
            raise file.error(count + 1, problem, "Put each sentence on a line of its own.")
        if "\0" in text:
            line = count + text.count(line_end or "\n", 0, text.index("\0")) + 1
            raise file.error(line, "The line holds a NUL character, which is not text.", _SAVE_AGAIN)
        rest = lines.pop()
        count += len(lines)
        yield lines
    if rest:
        yield [rest.removesuffix("\r")]
