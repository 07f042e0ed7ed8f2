"""Events: finding them, and saying how the text presents them."""
