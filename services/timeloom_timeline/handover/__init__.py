"""A chronology as a file to hand over."""
