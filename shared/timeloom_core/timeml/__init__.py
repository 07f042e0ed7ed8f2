"""TimeML: its types, and reading and writing its XML."""
