"""A message's text: the same five header lines and a body, whichever program saved it."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from timeloom_core.documents.readers.contents import Composer
from timeloom_core.documents.types import Document


def mail_document(
    *, sender: str, to: str, cc: str, date: str, subject: str, body: Iterable[Document]
) -> Document:
    headers = {"From": sender, "To": to, "Cc": cc, "Date": date, "Subject": subject}
    lines = (f"{name}: {' '.join(value.split())}" for name, value in headers.items() if value)
    composer = Composer()
    composer.block("\n".join(lines))
    for part in body:
        composer.include(part)
    sent = _sent(date)
    if date and not sent:
        composer.warnings.append(f"The Date header, {date[:60]!r}, is not a date in mail's form.")
    return composer.document(subject, sent)


def mailbox(name: str, address: str) -> str:
    name = name.strip("'\" ")
    if not name or name == address:
        return address
    name = f'"{name}"' if "," in name else name
    return f"{name} <{address}>" if "@" in address else name


def plain_body(text: str) -> Document:
    return Document(text=text.replace("\r\n", "\n").replace("\r", "\n").strip("\n").rstrip())


def best_alternative(versions: Sequence[Sequence[Document]]) -> Sequence[Document]:
    """The first and plainest, unless it is a stub or flattens a table."""
    lengths = [sum(len(part.text) for part in version) for version in versions]
    full = [v for v, length in zip(versions, lengths, strict=True) if 2 * length >= max(lengths)]
    tabled = (v for v in full if any(s.kind == "row" for part in v for s in part.segments))
    return next(tabled, full[0] if full else ())


def _sent(date: str) -> str | None:
    try:
        moment = parsedate_to_datetime(date)
    except (ValueError, OverflowError):
        try:
            return datetime.fromisoformat(date).isoformat() if ":" in date else None
        except ValueError:
            return None
    return (moment.replace(tzinfo=UTC) if "-0000" in date else moment).isoformat()
