"""The timeline service: the assembler over HTTP, and its client of the timex service."""
