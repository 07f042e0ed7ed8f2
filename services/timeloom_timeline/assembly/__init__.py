"""From a request to its reply, through whichever model it names."""
