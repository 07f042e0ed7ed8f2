"""Training the scorer that chooses a chronology's rows."""
