"""How much of a file is read. Each limit lies well above what people really bring."""

from pydantic import BaseModel, Field, PositiveInt

from timeloom_core.errors import OverLimit


class FileLimits(BaseModel):
    max_file_bytes: PositiveInt = 512 * 2**20
    max_pages: PositiveInt = Field(default=10_000, description="Of a PDF.")
    max_unpacked_bytes: PositiveInt = Field(
        default=128 * 2**20, description="Of the text and markup in a file, without its pictures."
    )
    max_elements: PositiveInt = Field(default=3_000_000, description="Of Word or HTML markup.")
    max_nesting: PositiveInt = Field(default=20, description="Of attachments in attachments.")

    def hold(self, count: int, things: str, setting: str) -> None:
        if count > (limit := getattr(self, setting)):
            raise OverLimit(
                f"It has {count:,} {things}; the limit is {limit:,} ({setting}). Split the file."
            )


class Allowance:
    """What one file may still unpack. Its attachments draw on the same allowance."""

    def __init__(self, limits: FileLimits) -> None:
        self.limits = limits
        self._unpacked = self._elements = 0

    def unpack(self, size: int) -> None:
        self.limits.hold(self._unpacked + size, "bytes or more unpacked", "max_unpacked_bytes")
        self._unpacked += size

    def parse(self, markup: bytes) -> None:
        """Memory goes on elements, which can be far shorter than any that a program writes."""
        count = markup.count(b"<") - markup.count(b"</")
        self.limits.hold(self._elements + count, "elements or more", "max_elements")
        self._elements += count
