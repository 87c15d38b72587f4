"""Office files are ZIPs of XML. The libraries that read them set no limits, so it goes through ours first."""

from retrieval.formats.files import File
from retrieval.formats.packed.zips import open_zip
from retrieval.formats.xml.units import read_units

_UNITS = ["p", "row", "si"]  # A paragraph, a row of cells, a shared string.
_NEVER_READ = ("xl/calcChain", "xl/pivotCache/")


def check_package(file: File, limit: int) -> None:
    with open_zip(file, limit) as members:
        for path, member in members.items():
            if path.endswith((".xml", ".rels")) and not path.startswith(_NEVER_READ):
                for _ in read_units(member.quiet(), _UNITS):
                    pass
