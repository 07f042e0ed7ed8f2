"""From a phrase to its parts, with no regard to where it stands."""
