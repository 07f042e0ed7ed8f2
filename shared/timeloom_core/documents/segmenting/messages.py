"""The messages of a thread, each from its header to where another voice takes over."""

from collections.abc import Iterator

from timeloom_core import deadline
from timeloom_core.documents.segmenting.attributions import Header
from timeloom_core.documents.segmenting.lines import Line, Lines
from timeloom_core.documents.segmenting.stamps import Found
from timeloom_core.documents.types import Segment

_WRAPPED = 55  # a quoted line as long as this may have spilled a word or two, unmarked
_LONGEST_HEAD = 12  # lines of a letterhead above a memo's fields


def messages_in(lines: Lines, headers: list[Header]) -> Iterator[Found]:
    """The voices, and their headers as asides."""
    if not headers:
        return
    for header in headers:
        yield Found(Segment(kind="header", start=header.start, end=header.end))
    if is_own := _opens_text(lines, headers[0]):
        yield _voice(headers[0], 0, len(lines.text))._replace(is_outermost=True)
    thread = _Thread(lines, is_mail=is_own and not headers[0].is_memo)
    done = headers[0].end if is_own else headers[0].start
    for header in headers[is_own:]:
        thread.read(done, header.start)
        thread.begin(header)
        done = header.end
    thread.read(done, len(lines.text))
    thread.close(-1, len(lines.text))
    yield from thread.found


def _opens_text(lines: Lines, header: Header) -> bool:
    line = lines.at(header.start)
    if header.is_quoted or lines.depth(line) or header.start > line.first:
        return False
    if not header.is_memo:  # a printed mail has its owner's name or its subject on top
        above = list(lines.above(line, 4))
        return line.first == lines.first or (
            line.number < 5 and all(row.words.startswith(("From ", "#")) for row in above)
        )
    head = list(lines.above(line, 2 * _LONGEST_HEAD))
    return line.number <= 2 * _LONGEST_HEAD and not any(row.is_prose for row in head)


def _voice(header: Header, start: int, end: int) -> Found:
    segment = Segment(
        kind="letter" if header.is_memo else "message",
        start=start,
        end=end,
        author=header.author,
        recipients=header.recipients,
        subject=header.subject,
    )
    return Found(segment, header.stamp)


class _Thread:
    """The quoted messages that are open at the place reached, by the depth of their ">" marks."""

    def __init__(self, lines: Lines, *, is_mail: bool) -> None:
        self._lines, self._is_mail = lines, is_mail
        self._open: list[tuple[int, int, Header]] = []  # depth, start, header
        self._interrupted: dict[int, Header] = {}
        self.found: list[Found] = []

    def begin(self, header: Header) -> None:
        lines = self._lines
        line = lines.at(header.end - 1)
        if header.is_attribution:
            line = next(lines.below(line, 4), line)
        depth = lines.depth(line)
        self.close(depth - 1, header.start)
        self._interrupted = {d: h for d, h in self._interrupted.items() if d < depth}
        self._open.append((depth, header.start, header))

    def read(self, start: int, end: int) -> None:
        """Follow the marks through the lines between two headers."""
        lines = self._lines
        if not lines.has_quotes or start >= end:
            return
        for number in range(lines.at(start).number + 1, len(lines)):
            deadline.check()
            line = lines[number]
            if line.end > end or (line.start <= end <= line.first):
                break
            if not line.words:
                continue
            depth, current = lines.depth(line), self._open[-1][0] if self._open else 0
            if depth < current and not self._is_spilled(line, current):
                self.close(depth, line.start)
                current = self._open[-1][0] if self._open else 0
            if depth > current and any(map(str.isalnum, line.words[:_WRAPPED])):
                self._resume(line, depth)

    def close(self, depth: int, end: int) -> None:
        """End every message that is quoted more deeply."""
        while self._open and self._open[-1][0] > depth:
            level, start, header = self._open.pop()
            self._interrupted[level] = header
            if start < end:
                self.found.append(_voice(header, start, end))

    def _resume(self, line: Line, depth: int) -> None:
        """A quotation goes on after an answer. One that nobody is named for has no date."""
        lines, header = self._lines, self._interrupted.get(depth)
        if header is None and self._open and self._open[-1][2].end >= self._end_above(line):
            _, start, own = self._open.pop()  # the marks begin just below the header
            self._open.append((depth, start, own))
        elif header or (self._is_mail and any(map(lines.depth, lines.below(line, 1)))):
            self._open.append((depth, line.start, header or Header(0, 0)))

    def _end_above(self, line: Line) -> int:
        return next(self._lines.above(line, 8), line).end

    def _is_spilled(self, line: Line, depth: int) -> bool:
        lines = self._lines
        above = next(lines.above(line, 1), None)
        if above is None or above.end - above.start < _WRAPPED:
            return False
        return any(lines.depth(row) >= depth for row in lines.below(line, 2)) and (
            len(line.words) < _WRAPPED // 2 or line.words[0].islower()
        )
