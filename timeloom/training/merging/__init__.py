"""Training the scorer that says whether two statements tell of one event."""
