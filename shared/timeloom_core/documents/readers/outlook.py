"""Outlook's `.msg`."""

from collections.abc import Iterator
from email.utils import format_datetime
from functools import partial
from typing import cast

from compressed_rtf import decompress
from oxmsg import Message
from oxmsg.attachment import Attachment as OutlookAttachment
from oxmsg.properties import Properties
from oxmsg.storage import Storage

from timeloom_core.documents.readers.contents import Attachment, Contents
from timeloom_core.documents.readers.html import read_html
from timeloom_core.documents.readers.limits import Allowance
from timeloom_core.documents.readers.mail import (
    best_alternative,
    mail_document,
    mailbox,
    plain_body,
)
from timeloom_core.documents.readers.rtf import read_rtf, wrapped_html
from timeloom_core.documents.types import Document
from timeloom_core.errors import InvalidInput

# Property ids and storage names of [MS-OXPROPS] and [MS-OXMSG].
_SENDER_NAME, _SENDER_ADDRESS, _RECIPIENT_TYPE = 0x0C1A, 0x0C1F, 0x0C15
_COMPRESSED_RTF, _DISPLAY_NAME = 0x1009, 0x3001
_TO, _CC = 1, 2
_MOST_UNPACKED = 8  # bytes of RTF from one that is packed
_PROPERTIES = "__properties_version1.0"
_EMBEDDED_MESSAGE = "__substg1.0_3701000D"
_EMBEDDED_HEADER_BYTES = 24
# Office keeps other things in the same kind of container, each with a stream of its own.
_OTHER_STREAMS = {
    _PROPERTIES: None,
    "EncryptedPackage": "This Office file is encrypted. Save it without its password.",
    "WordDocument": "This is a Word 97-2003 file. Save it as .docx.",
    "Workbook": "This is an Excel file. Save it as .csv or PDF.",
    "PowerPoint Document": "This is a PowerPoint file. Save it as PDF.",
}


def read_outlook(data: bytes, allowance: Allowance) -> Contents:
    for stream, complaint in _OTHER_STREAMS.items():
        if stream.encode("utf-16-le") in data:
            if complaint:
                raise InvalidInput(complaint)
            break
    return _contents(Message.load(data), allowance)


class _Embedded(Message):
    """An attached message, whose properties have a shorter header."""

    @property
    def properties(self) -> Properties:
        return Properties(self._storage, _EMBEDDED_HEADER_BYTES)


def _contents(message: Message, allowance: Allowance) -> Contents:
    text = message.properties.str_prop_value
    sent = message.sent_date
    # Only the header knows the sender's zone, and so the sender's day.
    date = {name.lower(): value for name, value in message.message_headers.items()}.get("date")
    document = mail_document(
        sender=mailbox(text(_SENDER_NAME) or "", text(_SENDER_ADDRESS) or "")
        or (message.sender or ""),
        to=_recipients(message, _TO),
        cc=_recipients(message, _CC),
        date=date or (format_datetime(sent) if sent else ""),
        subject=message.subject,
        body=best_alternative([[version] for version in _bodies(message, allowance)]),
    )
    return Contents(document, [_attachment(each, allowance) for each in message.attachments])


def _recipients(message: Message, kind: int) -> str:
    return ", ".join(
        mailbox(person.name, person.email_address)
        for person in message.recipients
        if (person.properties.int_prop_value(_RECIPIENT_TYPE) or _TO) == kind
    )


def _bodies(message: Message, allowance: Allowance) -> Iterator[Document]:
    plain, html = message.body, message.html_body
    if plain:
        yield plain_body(plain.rstrip("\0"))
    if html:
        yield read_html(html, is_mail=True)
    if not (plain or html) and (packed := message.properties.binary_prop_value(_COMPRESSED_RTF)):
        allowance.unpack(len(packed) * _MOST_UNPACKED)
        html = wrapped_html(rich := decompress(packed))
        yield read_html(html, is_mail=True) if html else read_rtf(rich, allowance)


def _attachment(attached: OutlookAttachment, allowance: Allowance) -> Attachment:
    name = attached.file_name or attached.properties.str_prop_value(_DISPLAY_NAME) or ""
    for storage in cast(Storage, attached._storage).storages:
        is_message = any(stream.name == _PROPERTIES for stream in storage.streams)
        if storage.name == _EMBEDDED_MESSAGE and is_message:
            return Attachment(name, partial(_contents, _Embedded(storage), allowance))
    return Attachment(name, attached.file_bytes or _absent)


def _absent() -> Contents:
    raise InvalidInput("It is a link or an embedded object, not a file.")
