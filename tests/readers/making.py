"""Small files of each format."""

import io
import struct
import zlib
from email.message import EmailMessage
from zipfile import ZIP_DEFLATED, ZipFile

import compressed_rtf
import docx

SENT = "Wed, 10 Jan 2024 09:30:00 +0100"
PICTURE = b"q 600 0 0 780 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q"


def mail(body, *, subject="Survey", date=SENT, attachments=(), html=None, cte=None):
    message = EmailMessage()
    message["From"], message["To"] = "Zoë Doe <zoe@example.com>", "bob@example.com"
    message["Date"], message["Subject"] = date, subject
    message.set_content(body, cte=cte)
    if html:
        message.add_alternative(html, subtype="html")
    for name, content in attachments:
        if isinstance(content, EmailMessage):
            message.add_attachment(content)
        else:
            message.add_attachment(content, "application", "octet-stream", filename=name)
    return message


def mbox(*messages):
    return b"".join(b"From a@b Wed Jan 10 09:30:00 2024\n" + bytes(m) + b"\n" for m in messages)


def pdf(*pages, trailer=b""):
    """A page is a content stream, or a list of (x, y from the top, text) in Courier 10."""
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"",
        b"<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
    ]
    kids = []
    for page in pages:
        if not isinstance(page, bytes):
            shown = (
                f"BT /F 10 Tf {x} {792 - y} Td <{t.encode('cp1252').hex()}> Tj ET\n"
                for x, y, t in page
            )
            page = "".join(shown).encode()
        packed = zlib.compress(page)
        objects.append(
            b"<</Length %d/Filter/FlateDecode>>\nstream\n%b\nendstream" % (len(packed), packed)
        )
        objects.append(
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
            b"/Contents %d 0 R>>" % len(objects)
        )
        kids.append(b"%d 0 R" % len(objects))
    objects[1] = b"<</Type/Pages/Count %d/Kids[%b]>>" % (len(kids), b" ".join(kids))
    data, table = (
        bytearray(b"%PDF-1.4\n"),
        [b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)],
    )
    for number, body in enumerate(objects, 1):
        table.append(b"%010d 00000 n \n" % len(data))
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    end = b"trailer\n<</Size %d/Root 1 0 R%b>>\nstartxref\n%d\n%%%%EOF"
    return bytes(data + b"".join(table) + end % (len(objects) + 1, trailer, len(data)))


def lines(text, x=72, y=150):
    return [(x, y + 12 * n, line) for n, line in enumerate(text.split("\n")) if line]


def word(*paragraphs, xml="", footnotes=None):
    """`xml` is more of the body."""
    document, saved, changed = docx.Document(), io.BytesIO(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(saved)
    with ZipFile(saved) as source:
        parts = {name: source.read(name) for name in source.namelist()}

    def insert(name, before, more):
        parts[name] = parts[name].replace(before.encode(), (more + before).encode())

    insert("word/document.xml", "<w:sectPr", xml)
    if footnotes:
        kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/footnotes"
        link = f'<Relationship Id="n" Type="{kind}" Target="footnotes.xml"/>'
        insert("word/_rels/document.xml.rels", "</Relationships>", link)
        space = docx.oxml.ns.nsdecls("w")
        parts["word/footnotes.xml"] = f"<w:footnotes {space}>{footnotes}</w:footnotes>"
    with ZipFile(changed, "w", ZIP_DEFLATED) as target:
        for name, content in parts.items():
            target.writestr(name, content)
    return changed.getvalue()


def outlook(subject, body, attached=None, header=32):
    """The storages of a message, for `compound`. `attached` is another, with a header of 24."""
    is_rich = isinstance(body, bytes)
    texts = {0x0037: subject, 0x0C1A: "Zoë Doe"} | ({} if is_rich else {0x1000: body})
    properties = [struct.pack("<HH12x", 0x1F, id) for id in texts]
    properties.append(struct.pack("<HH4xQ", 0x40, 0x0039, 133_493_490_000_000_000))
    storage = {f"__substg1.0_{id:04X}001F": text.encode("utf-16-le") for id, text in texts.items()}
    if is_rich:
        properties.append(struct.pack("<HH12x", 0x102, 0x1009))
        storage["__substg1.0_10090102"] = compressed_rtf.compress(body)
    storage["__properties_version1.0"] = bytes(header) + b"".join(properties)
    if attached:
        inner = {"__properties_version1.0": bytes(8), "__substg1.0_3701000D": attached}
        storage["__attach_version1.0_#00000000"] = inner
    return storage


def compound(root):
    """An OLE file of short streams: one sector each for its two tables, then the rest in order."""
    end, none = 0xFFFFFFFE, 0xFFFFFFFF
    entries, mini, mini_table = [], bytearray(), []

    def chain(start, count):
        return [*range(start + 1, start + count), end]

    def add(name, content, kind):
        entry = {"name": name, "kind": kind, "next": none, "child": none, "start": 0, "size": 0}
        entries.append(entry)
        if kind == 2:
            entry.update(start=len(mini_table), size=len(content))
            mini_table.extend(chain(len(mini_table), count := -(-len(content) // 64)))
            mini.extend(content.ljust(64 * count, b"\0"))
            return entry
        before, link = entry, "child"
        for child, inner in content.items():
            before[link] = len(entries)
            before, link = add(child, inner, 1 if isinstance(inner, dict) else 2), "next"
        return entry

    def table(numbers):
        return struct.pack(f"<{len(numbers)}I", *numbers).ljust(512, b"\xff")

    add("Root Entry", root, 5)
    listed, held = -(-len(entries) // 4), -(-len(mini) // 512)
    entries[0].update(start=2 + listed, size=len(mini))
    directory = b"".join(
        struct.pack(
            "<64sHBBIII36xIQ", e["name"].encode("utf-16-le"), 2 * len(e["name"]) + 2, e["kind"], 1,
            none, e["next"], e["child"], e["start"], e["size"],
        )
        for e in entries
    )  # fmt: skip
    header = struct.pack(
        "<8s16x5H6x10I", bytes.fromhex("d0cf11e0a1b11ae1"), 62, 3, 0xFFFE, 9, 6,
        0, 1, 2, 0, 4096, 1, 1, end, 0, 0,
    )  # fmt: skip
    sectors = table([0xFFFFFFFD, end, *chain(2, listed), *chain(2 + listed, held)])
    rest = directory.ljust(512 * listed, b"\0") + mini.ljust(512 * held, b"\0")
    return header.ljust(512, b"\xff") + sectors + table(mini_table) + rest
