"""Calendar anchoring: what the time expressions say of when each event happened."""
