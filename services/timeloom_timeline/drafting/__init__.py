"""What every model is given, and what it must answer."""
