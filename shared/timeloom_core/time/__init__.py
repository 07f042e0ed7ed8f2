"""The calendar: moments, the stretches between them, and TIMEX3 values as such stretches."""
