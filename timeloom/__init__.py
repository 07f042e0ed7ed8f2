"""Text in, timeline out."""
