"""The headers of messages and memos, with their senders and dates."""

import re

from timeloom_core.documents.segmenting.attributions import Header, attributions_in
from timeloom_core.documents.segmenting.fields import (
    LONGEST_VALUE,
    Field,
    blocks_in,
    opens_with_label,
)
from timeloom_core.documents.segmenting.lines import Line, Lines, is_prose
from timeloom_core.documents.segmenting.names import name_in, names_in
from timeloom_core.documents.segmenting.stamps import Stamp, day_in, stamps_in
from timeloom_core.documents.segmenting.words import any_of

_BANNER = re.compile(
    rf"""(?:[-_]{{2}}[ ]{{0,3}})?{any_of("mail.banner")}(?::|[ ]{{0,3}}[-_]{{2,99}})
    | --[ ]?{any_of("mail.forwarded")}[^:]{{0,160}}:\d\d[^-]{{0,40}}
      -{{0,99}}(?:\s{{0,9}}-{{2,99}})?""",
    re.VERBOSE,
)
_INTRODUCED = re.compile(rf"^[- ]*{any_of('mail.introduced')}")
_MINUTES = re.compile(r":\d\d")
_ON_SENDER = re.compile(any_of("mail.on_sender"))
_COLUMN = re.compile(
    r"""\s\s(\d\d/\d\d/\d{2,4}) (?:[ ]|[^\n]{0,99}\n\s{0,99})
    (\d\d:\d\d) (?:[^\n]{0,99}\n\s{0,99}|[ ])?? ([AP]M)""",
    re.VERBOSE,
)


def headers_in(lines: Lines) -> list[Header]:
    """In text order, and apart."""
    found = [*attributions_in(lines), *filter(None, (_header(lines, b) for b in blocks_in(lines)))]
    apart: list[Header] = []
    for header in sorted(found, key=lambda header: header.end):
        header.start = max(header.start, apart[-1].end if apart else 0)
        if header.start < header.end:
            _take_banners(lines, header, apart[-1].end if apart else 0)
            apart.append(header)
    return apart


def _header(lines: Lines, block: list[Field]) -> Header | None:
    flat = lines.flat
    by_role = {this.role: this for this in reversed(block)}
    if not {"author", "recipients"} & by_role.keys():
        return None
    sender, date, subject = map(by_role.get, ("author", "date", "subject"))
    if sender and sender.label == "author" and not subject:  # as over a report, not in cc:Mail
        return None
    _leave_body(lines, block[-1])
    header = Header(block[0].start, block[-1].end)
    if sender:
        header.author = name_in(flat[sender.first : sender.end])
        if any(
            stamp.start <= sender.first + 9
            for stamp in stamps_in(flat, sender.first, sender.first + 30)
        ):
            return None  # "From: 1 May  To: 5 May"
    if date:
        header.stamp = day_in(flat, date.first, date.end)
    elif sender and (stamp := day_in(flat, sender.first, _next(block, sender))) and stamp.clock:
        header.stamp, header.author = stamp, name_in(flat[sender.first : stamp.start])
    elif not sender and _MINUTES.search(
        flat, max(header.start - LONGEST_VALUE, 0), header.end + LONGEST_VALUE
    ):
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
        header.subject = " ".join(flat[subject.first : subject.end][:LONGEST_VALUE].split()) or None
    header.is_memo = bool(date and date.label == "date" and not (is_mail or is_timed))
    return header


def _leave_body(lines: Lines, last: Field) -> None:
    """A message on one line does not show where its last field ends, so that keeps no words."""
    value = lines.flat[last.first : min(last.end, last.first + LONGEST_VALUE)]
    if lines.at(last.start).first < last.start and "\n" not in value and is_prose(value, least=4):
        stamp = day_in(lines.flat, last.first, last.end) if last.role == "date" else None
        last.end = stamp.end if stamp else last.first


def _next(block: list[Field], this: Field) -> int:
    """Where the field after one starts."""
    return next((other.start for other in block if other.start > this.start), this.end)


def _sender_above(lines: Lines, header: Header) -> bool:
    """Lotus Notes gives the sender and the date no labels, only the place above "To:"."""
    flat = lines.flat
    stamps = stamps_in(flat, max(header.start - LONGEST_VALUE, 0), header.start)
    stamp = next((s for s in reversed(stamps) if s.has_year and s.clock), None)
    if stamp is None:
        return False
    between = flat[stamp.end : header.start].strip("- \t\n")
    if between and not (_ON_SENDER.match(between) and between.count("\n") < 3):
        return False
    line = lines.at(stamp.start)
    start = max(line.first, stamp.start - LONGEST_VALUE)
    if not name_in(flat[start : stamp.start]) or _is_wrapped(lines, line):
        for above in lines.above(line, 4):
            if above.is_prose or above.words.endswith("--") or len(above.words) > LONGEST_VALUE:
                break
            start = above.first
            if not opens_with_label(lines, above):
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
    if header.start - line.start not in range(1, LONGEST_VALUE):
        return False
    last = lines.at(header.end - 1)
    below = [row.end for row in lines.below(last, 5) if len(row.words) < 20]
    match = _COLUMN.search(
        lines.flat, header.start, max([header.end, *below]) + LONGEST_VALUE // 10
    )
    if match is None:
        return False
    clock = f"{match[2]} {match[3]}"
    header.stamp = Stamp(match.start(1), match.end(2), match[1], clock, "", match.span(2))
    rows = [*lines.above(line, 1), line]
    header.author = name_in(" ".join(re.split(r"\s{2}", row.words)[0] for row in rows))
    header.start, header.end = rows[0].first, max(header.end, match.end())
    return True


def _take_banners(lines: Lines, header: Header, limit: int) -> None:
    """Begin the header at the "Original Message" or "Forwarded by" just above it."""
    flat = lines.flat
    near = max(header.start - 2 * LONGEST_VALUE, limit)
    for banner in reversed(list(_BANNER.finditer(flat, near, header.start))):
        gap = flat[banner.end() : header.start]
        if len(gap.strip("-_ \t\n").split()) > (3 if "\n" in gap else 0) or gap.count(".") > 1:
            break
        header.start = near + len(flat[near : banner.start()].rstrip("-_"))
        header.is_quoted, header.is_memo = True, False
