"""The TempEval-3 measures."""
