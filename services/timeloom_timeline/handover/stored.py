"""The chronology file: the reply of `POST /chronology`, indented so that changes can be read."""

from timeloom_timeline.handover.table import Table


def as_json(table: Table) -> str:
    return table.chronology.model_dump_json(indent=1) + "\n"
