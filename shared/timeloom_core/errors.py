"""Every failure that a user can act on. A message names the value, the limit and the remedy."""


class TimeloomError(Exception):
    """The base of all errors that Timeloom raises on purpose."""


class InvalidInput(TimeloomError, ValueError):
    """A request, document or file that cannot be used as it is."""


class OverLimit(TimeloomError):
    """Input larger than a configured limit."""


class DeadlineExceeded(TimeloomError):
    """Work that ran out of time, or whose caller hung up."""


class ModelError(TimeloomError):
    """A model or pattern set that is missing, corrupt or of a newer format."""
