"""The hybrid model: one encoder feeds every head, and the solver makes one time-line of them."""
