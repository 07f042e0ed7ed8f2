"""What both services share: TimeML types, wire schemas, analysis, scoring and the HTTP kit."""

__version__ = "0.2.0"
