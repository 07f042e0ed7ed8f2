"""People's names, out of the addresses that mail programs wrap them in."""

import re

from timeloom_core.documents.segmenting.words import any_of

_LONGEST = 200
_ADDRESS = re.compile(r"[<\[(](?:mailto:|SMTP:)?([^\s<>\[\]()]+@[^\s<>\[\]()]+)", re.IGNORECASE)
_TRAILER = re.compile(
    rf"\s(?:{any_of('mail.on')}\s*$|{any_of('field.other')}:|{any_of('mail.behalf')}).*"
)
# "Ann Doe/HOU/Acme@Acme" and "Ann Doe @ Acme", but not "ann@example.com"
_ROUTE = re.compile(r"/.*|\s?@\s?[\w ]*$|<.*")
_RECIPIENT = re.compile(r"""(?:"[^"]{0,200}"|<[^>]{0,200}>|[^,;])+""")
_MARKS = " \"',;:-<>\\"


def name_in(words: str) -> str | None:
    """The name if there is one, or else the address."""
    words = _TRAILER.sub("", " " + " ".join(words[: 4 * _LONGEST].split())[:_LONGEST])
    address = _ADDRESS.search(words)
    name = _ROUTE.sub("", words[: address.start()] if address else words).strip(_MARKS)
    return name if any(map(str.isalnum, name)) else address[1] if address else None


def names_in(words: str) -> list[str]:
    """Outlook writes "Doe, Ann; Roe, Bob", and others put commas between people."""
    is_one = words.count(",") == 1 and "@" not in words and len(words.split(",")[0].split()) == 1
    people = words.split(";") if ";" in words or is_one else _RECIPIENT.findall(words)
    return [name for person in people if (name := name_in(person))]
