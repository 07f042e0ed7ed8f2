"""Timelines: events in the order they happened, dated where the text allows."""
