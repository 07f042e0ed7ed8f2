"""The headers of messages and memos: blocks of fields, and lines such as "On ..., Ann wrote:"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from timeloom_core import deadline
from timeloom_core.documents.segmenting.lines import Line, Lines, is_prose
from timeloom_core.documents.segmenting.names import name_in, names_in
from timeloom_core.documents.segmenting.stamps import Stamp, stamp_at, stamps_in
from timeloom_core.documents.segmenting.words import any_of
from timeloom_core.english.lists import roles

_ROLE_OF = roles("segments.field")
_LONGEST_LABEL = 30
_LONGEST_VALUE = 300
_SECOND_COLUMN = 20
_LABEL = re.compile(rf"(?<![\w-])(?=[A-Z])({any_of('field')}|X-[\w-]+)[ ]{{0,2}}:\Z")
_BANNER = re.compile(
    rf"""(?:[-_]{{2}}[ ]{{0,3}})?{any_of("mail.banner")}(?::|[ ]{{0,3}}[-_]{{2,99}})
    | --[ ]?{any_of("mail.forwarded")}[^:]{{0,160}}:\d\d[^-]{{0,40}}
      -{{0,99}}(?:\s{{0,9}}-{{2,99}})?""",
    re.VERBOSE,
)
_INTRODUCED = re.compile(rf"^[- ]*{any_of('mail.introduced')}")
_RESPOND = re.compile(any_of("mail.respond"))
_WROTE = re.compile(rf"\b{any_of('mail.wrote')}[ ]?:\Z")
_OPENING = re.compile(rf"(?<!\w)(?=[A-Z]){any_of('mail.opening')}\s+\Z")
_COLUMN = re.compile(
    r"""\s\s(\d\d/\d\d/\d{2,4}) (?:[ ]|[^\n]{0,99}\n\s{0,99})
    (\d\d:\d\d) (?:[^\n]{0,99}\n\s{0,99}|[ ])?? ([AP]M)""",
    re.VERBOSE,
)
_GROUPWISE = re.compile(r">>>([^\n>]{0,80}(?:>[^\n>]{0,40})?\d[^\n>]{0,9})>>>")


@dataclass(slots=True)
class Header:
    start: int
    end: int
    stamp: Stamp | None = None
    author: str | None = None
    recipients: list[str] = field(default_factory=list)
    subject: str | None = None
    is_quoted: bool = False  # it shows that its message is not the text's own
    is_attribution: bool = False
    is_memo: bool = False


@dataclass(slots=True)
class _Field:
    label: str
    role: str
    start: int
    first: int  # the offset of its value
    end: int = 0


def headers_in(lines: Lines) -> list[Header]:
    """In text order, and apart."""
    fields, found = [], list(_groupwise(lines))
    flat, colon = lines.flat, -1
    while (colon := flat.find(":", colon + 1)) >= 0:
        deadline.check()
        if flat[colon - 1 : colon].isdigit():
            continue
        near = max(colon - _LONGEST_LABEL, 0)
        if match := _LABEL.search(flat, near, colon + 1):
            label = " ".join(match[1].lower().split())
            fields.append(_Field(label, _ROLE_OF.get(label, "other"), match.start(), colon + 1))
        elif (flat[colon - 1] == ">" and (header := _signed_stamp(lines, colon))) or (
            (wrote := _WROTE.search(flat, max(colon - 8, 0), colon + 1))
            and (header := _attribution(lines, wrote))
        ):
            found.append(header)
    found += filter(None, (_header(lines, block) for block in _blocks(lines, fields)))
    apart: list[Header] = []
    for header in sorted(found, key=lambda header: header.end):
        header.start = max(header.start, apart[-1].end if apart else 0)
        if header.start < header.end:
            _take_banners(lines, header, apart[-1].end if apart else 0)
            apart.append(header)
    return apart


def _blocks(lines: Lines, fields: list[_Field]) -> Iterator[list[_Field]]:
    block: list[_Field] = []
    seen: set[str] = set()
    for this in fields:
        deadline.check()
        line = lines.at(this.start)
        if block:
            last = block[-1]
            on_one_line = line.start <= last.start
            if on_one_line and last.role == "subject" and this.role in ("subject", "other"):
                continue  # "Subject: Re: ..."
            last.end = min(last.end, this.start)
            is_repeated = this.role != "other" and this.label in seen
            gap = lines.flat[last.end : this.start]
            is_over = "subject" in seen and gap.count("\n") > 1 and len(seen) > 1
            if is_repeated or is_over or not _is_mere_gap(gap, last.role, this.start - line.start):
                yield block
                block, seen = [], set()
        this.end = _value_end(lines, this, line)
        block.append(this)
        seen.add(this.label)
    if block:
        yield block


def _is_mere_gap(gap: str, role: str, column: int) -> bool:
    """A sender's address may spill, and Lotus Notes prints a column to the left of the fields."""
    may_have_words = (role == "author" or column > _SECOND_COLUMN) and "--" not in gap
    return gap.count("\n") < 8 and len(gap.split(None, 7)) < (7 if may_have_words else 1)


def _value_end(lines: Lines, this: _Field, line: Line) -> int:
    """Lists of recipients wrap freely, and other values by a line or two."""
    is_list = this.role in ("recipients", "other")
    for number in range(line.number + 1, len(lines)):
        below = lines[number]
        if not below.words or line.end - this.first > 100 * _LONGEST_VALUE:
            break
        if _opens_with_label(lines, below):
            return line.end
        follows = next(lines.below(below, 1), None)
        is_inside = follows is not None and _opens_with_label(lines, follows)
        runs_on = line.words.endswith((",", ";")) or not below.is_prose
        is_folded = this.role == "subject" and len(line.words) > 65 and len(below.words) < 40
        if not (is_inside or (is_list and runs_on) or (is_folded and follows is None)):
            break
        line = below
    return max(line.end, this.first)


def _opens_with_label(lines: Lines, line: Line) -> bool:
    colon = line.words.find(":", 0, _LONGEST_LABEL)
    return colon > 0 and _LABEL.match(lines.flat, line.first, line.first + colon + 1) is not None


def _header(lines: Lines, block: list[_Field]) -> Header | None:
    flat = lines.flat
    by_role = {this.role: this for this in reversed(block)}
    if not {"author", "recipients"} & by_role.keys():
        return None
    _leave_body(lines, block[-1])
    header = Header(block[0].start, block[-1].end)
    sender, date, subject = map(by_role.get, ("author", "date", "subject"))
    if sender:
        header.author = name_in(flat[sender.first : sender.end])
        if any(
            stamp.start <= sender.first + 9
            for stamp in stamps_in(flat, sender.first, sender.first + 30)
        ):
            return None  # "From: 1 May  To: 5 May"
    if date:
        header.stamp = _day_in(flat, date.first, date.end)
    elif sender and (stamp := _day_in(flat, sender.first, _next(block, sender))) and stamp.clock:
        header.stamp, header.author = stamp, name_in(flat[sender.first : stamp.start])
    elif not sender and len(block) > 1:
        header.start = next(this.start for this in block if this.role != "other")
        _ = _sender_above(lines, header) or _sender_beside(lines, header)
        header.is_quoted = header.stamp is not None
    said = len(by_role.keys() - {"other"})
    is_mail = sender is not None and "@" in flat[sender.first : sender.end]
    is_timed = bool(header.stamp and header.stamp.clock)
    is_dated_mail = is_timed and (said > 1 or not date) and (sender or not date)
    has_both = bool(sender and (header.stamp or subject) and said > 1 and not is_timed and date)
    if not (said > 2 or is_dated_mail or has_both or (is_mail and said > 1) or len(block) > 2):
        return None
    for this in block:
        if this.role == "recipients":
            header.recipients += names_in(flat[this.first : this.end])
    if subject:
        header.subject = (
            " ".join(flat[subject.first : subject.end][:_LONGEST_VALUE].split()) or None
        )
    header.is_memo = bool(date and date.label == "date" and not (is_mail or is_timed))
    return header


def _leave_body(lines: Lines, last: _Field) -> None:
    """A message on one line does not show where its last field ends, so that keeps no words."""
    value = lines.flat[last.first : min(last.end, last.first + _LONGEST_VALUE)]
    if lines.at(last.start).first < last.start and "\n" not in value and is_prose(value, least=4):
        stamp = _day_in(lines.flat, last.first, last.end) if last.role == "date" else None
        last.end = stamp.end if stamp else last.first


def _next(block: list[_Field], this: _Field) -> int:
    """Where the field after one starts."""
    return next((other.start for other in block if other.start > this.start), this.end)


def _day_in(flat: str, start: int, end: int) -> Stamp | None:
    stamps = stamps_in(flat, start, min(end, start + _LONGEST_VALUE))
    return next((stamp for stamp in stamps if stamp.day), None)


def _sender_above(lines: Lines, header: Header) -> bool:
    """Lotus Notes gives the sender and the date no labels, only the place above "To:"."""
    flat = lines.flat
    stamps = stamps_in(flat, max(header.start - _LONGEST_VALUE, 0), header.start)
    stamp = next((s for s in reversed(stamps) if s.has_year and s.clock), None)
    if stamp is None:
        return False
    between = flat[stamp.end : header.start].strip("- \t\n")
    if between and not (_RESPOND.match(between) and between.count("\n") < 3):
        return False
    line = lines.at(stamp.start)
    start = max(line.first, stamp.start - _LONGEST_VALUE)
    if not name_in(flat[start : stamp.start]) or _is_wrapped(lines, line):
        for above in lines.above(line, 4):
            if above.is_prose or above.words.endswith("--") or len(above.words) > _LONGEST_VALUE:
                break
            start = above.first
            if not _opens_with_label(lines, above):
                break
    for banner in _BANNER.finditer(flat, start, stamp.start):
        start = banner.end()
    name = _INTRODUCED.sub("", flat[start : stamp.start])
    header.start, header.stamp, header.author = start, stamp, name_in(name)
    return True


def _is_wrapped(lines: Lines, line: Line) -> bool:
    return line.words.startswith("<") and not lines.opens_block(line)


def _sender_beside(lines: Lines, header: Header) -> bool:
    """Or it prints them in a column, where the time may be a line below its date."""
    line = lines.at(header.start)
    if header.start - line.start not in range(1, _LONGEST_VALUE):
        return False
    last = lines.at(header.end - 1)
    below = [row.end for row in lines.below(last, 5) if len(row.words) < 20]
    match = _COLUMN.search(lines.flat, header.start, max([header.end, *below]) + _LONGEST_LABEL)
    if match is None:
        return False
    clock = f"{match[2]} {match[3]}"
    header.stamp = Stamp(match.start(1), match.end(2), match[1], clock, "", match.span(2))
    rows = [*lines.above(line, 1), line]
    header.author = name_in(" ".join(re.split(r"\s{2}", row.words)[0] for row in rows))
    header.start, header.end = rows[0].first, max(header.end, match.end())
    return True


def _attribution(lines: Lines, wrote: re.Match[str]) -> Header | None:
    flat, line = lines.flat, lines.at(wrote.start())
    above = next(lines.above(line, 1), line)
    near = max(above.first, wrote.start() - _LONGEST_VALUE)
    header = Header(0, wrote.end(), is_quoted=True, is_attribution=True)
    below = next(lines.below(line, 3), line)
    is_marked = line.end == wrote.end() and lines.depth(below) > lines.depth(line)
    for stamp in reversed(stamps_in(flat, near, wrote.start())):
        opening = _OPENING.search(flat, max(stamp.start - _LONGEST_LABEL, 0), stamp.start)
        name = flat[stamp.end : wrote.start()]
        # "On 5 May 1915, Churchill wrote:" is history, and no mail program's.
        is_mail = is_marked or "@" in name or (stamp.clock and stamp.day)
        if opening and is_mail and len(name.split()) < 12:
            header.start, header.stamp, header.author = opening.start(), stamp, name_in(name)
            return header
    line = above if line.first == wrote.start() else line
    name = flat[max(line.first, near) : wrote.start()]
    if line.first < near or len(name.split()) > 8 or not (is_marked or "@" in name):
        return None
    header.start, header.author = line.first, name_in(name)
    return header


def _signed_stamp(lines: Lines, colon: int) -> Header | None:
    """As in "2024-03-05 14:29 GMT+01:00 Ann Doe <ann@example.com>:"."""
    line = lines.at(colon)
    if line.end > colon + 1 or (stamp := stamp_at(lines.flat, line.first, colon)) is None:
        return None
    name = lines.flat[stamp.end : colon]
    if not (stamp.has_year and "@" in name):
        return None
    return Header(line.first, line.end, stamp, name_in(name), is_quoted=True, is_attribution=True)


def _groupwise(lines: Lines) -> Iterator[Header]:
    """As in ">>> Ann Doe 12/11/00 03:54PM >>>"."""
    for match in _GROUPWISE.finditer(lines.text) if ">>>" in lines.text else ():
        if (stamp := _day_in(lines.flat, *match.span(1))) and stamp.clock:
            author = name_in(lines.text[match.start(1) : stamp.start])
            yield Header(*match.span(), stamp, author, is_quoted=True, is_attribution=True)


def _take_banners(lines: Lines, header: Header, limit: int) -> None:
    """Begin the header at the "Original Message" or "Forwarded by" just above it."""
    flat = lines.flat
    near = max(header.start - 2 * _LONGEST_VALUE, limit)
    for banner in reversed(list(_BANNER.finditer(flat, near, header.start))):
        gap = flat[banner.end() : header.start]
        if len(gap.strip("-_ \t\n").split()) > (3 if "\n" in gap else 0) or gap.count(".") > 1:
            break
        header.start = near + len(flat[near : banner.start()].rstrip("-_"))
        header.is_quoted, header.is_memo = True, False
