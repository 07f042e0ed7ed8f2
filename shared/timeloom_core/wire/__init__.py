"""The requests and replies of both services."""
