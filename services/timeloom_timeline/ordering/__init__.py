"""One consistent time-line from dates, the caller's links and a model's."""
