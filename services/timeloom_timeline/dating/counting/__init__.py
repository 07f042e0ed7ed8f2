"""From `timex.offset` to pairs of events: the one that it places, and the one it counts from."""
