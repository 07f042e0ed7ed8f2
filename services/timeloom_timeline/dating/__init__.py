"""A document's dates, and what they say of when each event happened."""
