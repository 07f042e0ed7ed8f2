"""Training of the built-in analyser. Needs the `train` extra."""
