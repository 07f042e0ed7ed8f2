"""Trains the classifier that tells time words and numbers from their look-alikes."""
