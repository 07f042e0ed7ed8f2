"""Training the hybrid model: a large teacher, then the small student that ships."""
