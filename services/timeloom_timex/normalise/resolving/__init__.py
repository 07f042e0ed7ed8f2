"""From parts and an anchor to a value and its bounds."""
