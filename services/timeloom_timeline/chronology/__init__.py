"""From many documents' timelines to one table of cited facts."""
