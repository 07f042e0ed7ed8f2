"""Documents as people have them: their files, their voices and their own dates."""
