import pytest
from pydantic import BaseModel

from timeloom_core.wire.writing import json_pieces


class Item(BaseModel):
    text: str
    parts: list[int]


class Reply(BaseModel):
    id: str | None = None
    items: list[Item]
    warnings: list[str]


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("count", [0, 1, 64, 65, 128, 200])
def test_the_pieces_join_to_what_pydantic_writes(count, indent):
    items = [Item(text=f"[“{n}”] ", parts=[n] * (n % 3)) for n in range(count)]
    reply = Reply(items=items, warnings=[" ] "] * count)
    assert "".join(map(bytes.decode, json_pieces(reply, indent))) == reply.model_dump_json(
        indent=indent
    )
