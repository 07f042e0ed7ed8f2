"""Recipes that need whole services to prepare their data. Needs the `train` extra."""
