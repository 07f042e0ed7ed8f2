"""Time expressions: PTime finds them and the normaliser gives their values."""
