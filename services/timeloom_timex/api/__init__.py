"""The timex service: the recogniser over HTTP."""
