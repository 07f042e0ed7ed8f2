"""TL2RTL: from links to a time-line, and from a time-line back to links."""
