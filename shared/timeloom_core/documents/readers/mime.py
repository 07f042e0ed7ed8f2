"""Internet mail: `.eml`, and the messages of a mailbox."""

import codecs
import re
from email import errors, message_from_bytes, policy
from email.message import Message
from email.utils import getaddresses
from functools import partial
from typing import cast

from timeloom_core import deadline
from timeloom_core.documents.readers.contents import Attachment, Contents
from timeloom_core.documents.readers.html import read_html
from timeloom_core.documents.readers.mail import (
    best_alternative,
    mail_document,
    mailbox,
    plain_body,
)
from timeloom_core.documents.types import Document
from timeloom_core.errors import InvalidInput
from timeloom_core.plain_text import decoded, is_charset

_SIGNATURE = re.compile(r"application/(x-)?(pkcs7|pgp)-signature")
_ENCRYPTED = re.compile(r"multipart/encrypted|application/(x-)?pkcs7-mime")
_CUT_SHORT = (errors.CloseBoundaryNotFoundDefect, errors.InvalidBase64LengthDefect)
_FLOWED = re.compile(r"^(?!-- $)([^>\n].*) \n(?=[^>\n])", re.MULTILINE)
_LONGEST_PARSED = 2_000


class _Policy(policy.Compat32):
    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        """The standard parser takes quadratic time over a header's parameters."""
        name, value = super().header_source_parse(sourcelines)
        return name, value[:_LONGEST_PARSED] if name.lower().startswith("content-") else value


def read_mime(data: bytes, encoding: str | None) -> Contents:
    message = message_from_bytes(data.removeprefix(codecs.BOM_UTF8).lstrip(), policy=_Policy())
    return _contents(message, encoding)


def _contents(message: Message, encoding: str | None) -> Contents:
    parts = _Parts(encoding)
    body = parts.body(message)
    headers = {name.lower(): _unfolded(value) for name, value in [*message.raw_items()][::-1]}
    document = mail_document(
        sender=_people(headers, "from"),
        to=_people(headers, "to"),
        cc=_people(headers, "cc"),
        date=headers.get("date", ""),
        subject=_words(headers.get("subject", "")),
        body=[*body, Document(text="", warnings=parts.warnings)],
    )
    return Contents(document, parts.attachments)


class _Parts:
    """Sorts the parts of a message into its body and its attachments."""

    def __init__(self, encoding: str | None) -> None:
        self.encoding = encoding
        self.attachments: list[Attachment] = []
        self.warnings: list[str] = []

    def body(self, part: Message) -> list[Document]:
        deadline.check()
        kind, body = part.get_content_type(), []
        if _ENCRYPTED.fullmatch(kind):
            self.warnings.append("The body is encrypted or sealed, and was not read.")
        elif not part.is_multipart():
            body = self._leaf(part)
        elif kind in ("message/rfc822", "message/global"):
            inner = _children(part)[0]
            name = _file_name(part) or _words(_unfolded(str(inner.get("subject", ""))))
            self.attachments.append(Attachment(name, partial(_contents, inner, self.encoding)))
        elif kind == "multipart/alternative":
            body = [*best_alternative([self.body(child) for child in _children(part)])]
        else:
            body = [document for child in _children(part) for document in self.body(child)]
        if any(isinstance(defect, _CUT_SHORT) for defect in part.defects):
            self.warnings.append("The message is cut short, so its end may be missing.")
        return body

    def _leaf(self, part: Message) -> list[Document]:
        kind, name = part.get_content_type(), _file_name(part)
        data = cast(bytes, part.get_payload(decode=True) or b"")
        charset = part.get_content_charset()
        # A multipart without its boundary is all one text.
        is_text = kind in ("text/plain", "text/html") or kind.startswith("multipart/")
        if is_text and not name and part.get_content_disposition() != "attachment":
            text = self._text(data, charset)
            if kind == "text/html":
                return [read_html(text, is_mail=True)]
            if str(part.get_param("format")).lower() == "flowed":
                joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
                text = _FLOWED.sub(rf"\1{joint}", text.replace("\r\n", "\n"))
            return [plain_body(text)]
        is_logo = kind.startswith("image/") and "content-id" in part and len(data) < 20_000
        if not (is_logo or _SIGNATURE.fullmatch(kind)):
            self.attachments.append(Attachment(name, data, _trusted(charset, data)))
        return []

    def _text(self, data: bytes, charset: str | None) -> str:
        try:
            return decoded(data, self.encoding or _trusted(charset, data))
        except InvalidInput:
            self.warnings.append("Some characters are in no known encoding, and were replaced.")
            return data.decode(errors="replace")


def _trusted(charset: str | None, data: bytes) -> str | None:
    """Mail programs say ASCII or Latin-1 of whatever they were given."""
    if charset is None or charset in ("us-ascii", "iso-8859-1") or not is_charset(charset):
        return None
    return None if "\ufffd" in data.decode(charset, "replace") else charset


def _children(part: Message) -> list[Message]:
    return cast(list[Message], part.get_payload())


def _file_name(part: Message) -> str:
    return _words(_unfolded(part.get_filename(""))) if part.get_filename() else ""


def _unfolded(value: str) -> str:
    if not value.isascii():
        value = decoded(value.encode(errors="surrogateescape"))
    return " ".join(value.split())


def _words(value: str) -> str:
    """With RFC 2047's encoded words decoded."""
    if "=?" not in value:
        return value
    return (
        str(policy.default.header_factory("subject", value[:_LONGEST_PARSED]))
        + value[_LONGEST_PARSED:]
    )


def _people(headers: dict[str, str], field: str) -> str:
    written = headers.get(field, "")
    people = getaddresses([written])
    if not all("@" in address for _, address in people):
        return _words(written)
    names = [_words(name) for name, _ in people]
    # Exports from Exchange and Notes keep the names in a header of their own.
    exported = headers.get(f"x-{field}", "")
    known = [name.partition("<")[0] for name in exported.split(">," if "<" in exported else ",")]
    if not any(names) and len(known) == len(people):
        names = ["" if "@" in name else name for name in known]
    return ", ".join(
        mailbox(name, address) for name, (_, address) in zip(names, people, strict=True)
    )
