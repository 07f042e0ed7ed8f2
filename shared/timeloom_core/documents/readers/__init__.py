"""Files into documents. Readers fetch nothing and run nothing.

Each format's library is imported when a file first needs it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from timeloom_core import deadline
from timeloom_core.documents.readers.contents import Attachment, Contents
from timeloom_core.documents.readers.formats import Format, format_of
from timeloom_core.documents.readers.limits import Allowance, FileLimits
from timeloom_core.documents.types import Document
from timeloom_core.errors import InvalidInput, OverLimit, TimeloomError
from timeloom_core.plain_text import decoded, with_line_feeds

_MOST_WARNINGS = 100


def read_file(
    data: bytes,
    name: str | None = None,
    *,
    suffix: str = "",
    encoding: str | None = None,
    limits: FileLimits | None = None,
) -> list[Document]:
    """The file's own document comes first, and has `name` for its id.

    An attachment is `name/its name`, and the messages of a mailbox are `name/1`, `name/2` and so
    on. One that cannot be read is named in a warning. `suffix` is for a file with no name.
    """
    opener = _Opener(Allowance(limits or FileLimits()), encoding)
    return list(opener.file(data, name or "", format_of(data, name, suffix)))


@dataclass(frozen=True)
class _Opener:
    allowance: Allowance
    encoding: str | None = None
    depth: int = 0

    def file(self, data: bytes, id: str, format: Format) -> Iterator[Document]:
        self.allowance.limits.hold(len(data), "bytes", "max_file_bytes")
        if format in ("mail", "mbox") and b"\0" in data[:4]:
            yield from replace(self, encoding="utf-8").file(decoded(data).encode(), id, format)
        elif format == "mbox":
            yield from self._mailbox(data, id)
        else:
            yield from self._documents(self._contents(data, format), id)

    def _contents(self, data: bytes, format: Format) -> Contents:
        deadline.check()
        with _explained():
            return _read(data, format, self.encoding, self.allowance)

    def _mailbox(self, data: bytes, id: str) -> Iterator[Document]:
        from timeloom_core.documents.readers.mbox import messages

        for number, message in enumerate(messages([data]), 1):
            # A mailbox is as good as a folder, so each of its own messages starts afresh.
            opener = (
                self if self.depth else replace(self, allowance=Allowance(self.allowance.limits))
            )
            try:
                contents = opener._contents(message, "mail")
            except (InvalidInput, OverLimit) as error:
                warning = f"Message {number} was not read. {error}"
                contents = Contents(Document(text="", warnings=[warning]))
            yield from opener._documents(contents, _within(id, str(number)))

    def _documents(self, contents: Contents, id: str) -> Iterator[Document]:
        document, attached = contents.document, []
        warnings = list(document.warnings)
        for name, attachment in _named_apart(contents):
            try:
                attached += list(self._attachment(attachment, _within(id, name)))
            except (InvalidInput, OverLimit) as error:
                warnings.append(f"The attachment {name} was not read. {error}")
        if rest := warnings[_MOST_WARNINGS:]:
            warnings[_MOST_WARNINGS:] = [f"Nor were {len(rest):,} more attachments."]
        yield document.model_copy(update={"id": id or None, "warnings": warnings})
        yield from attached

    def _attachment(self, attachment: Attachment, id: str) -> Iterator[Document]:
        inner = replace(self, encoding=attachment.encoding, depth=self.depth + 1)
        self.allowance.limits.hold(inner.depth, "levels of attachments", "max_nesting")
        if isinstance(attachment.content, bytes):
            return inner.file(
                attachment.content, id, format_of(attachment.content, attachment.name)
            )
        with _explained():
            return inner._documents(attachment.content(), id)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (TimeloomError, ImportError):
        raise
    except (RecursionError, MemoryError):
        raise OverLimit("It is too large or too deeply nested to be read.") from None
    except Exception as error:  # each library has its own many ways to fail on a damaged file
        raise InvalidInput("This file is damaged or cut short. Save it again.") from error


def _read(data: bytes, format: Format, encoding: str | None, allowance: Allowance) -> Contents:
    match format:
        case "pdf":
            from timeloom_core.documents.readers.pdf import read_pdf

            return read_pdf(data, allowance)
        case "word":
            from timeloom_core.documents.readers.word import read_word

            return read_word(data, allowance)
        case "outlook":
            from timeloom_core.documents.readers.outlook import read_outlook

            return read_outlook(data, allowance)
        case "mail" | "mbox":
            from timeloom_core.documents.readers.mime import read_mime

            return read_mime(data, encoding)
        case "rtf":
            from timeloom_core.documents.readers.rtf import read_rtf

            return Contents(read_rtf(data, allowance))
    allowance.unpack(len(data))
    match format:
        case "html":
            from timeloom_core.documents.readers.html import read_html

            allowance.parse(data)
            return Contents(read_html(decoded(data, encoding)))
        case "markdown":
            from timeloom_core.documents.readers.markdown import read_markdown

            return Contents(read_markdown(decoded(data, encoding)))
        case "timeml":
            from timeloom_core.timeml.reader import read_timeml

            read = read_timeml(decoded(data, encoding))
            return Contents(Document(text=read.text, reference_time=read.reference_time))
        case "text":
            return Contents(Document(text=with_line_feeds(decoded(data, encoding))))


def _named_apart(contents: Contents) -> Iterator[tuple[str, Attachment]]:
    taken: set[str] = set()
    for number, attachment in enumerate(contents.attachments, 1):
        name = " ".join(attachment.name.replace("/", " ").split())[-100:] or f"attachment {number}"
        while name in taken:
            name = f"{number} {name}"
        taken.add(name)
        yield name, attachment


def _within(id: str, name: str) -> str:
    return f"{id}/{name}" if id else name
