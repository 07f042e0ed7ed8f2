"""The timeline service: the builder over HTTP, and its client of the timex service."""
