"""The HTTP kit: everything that the two services do alike."""
