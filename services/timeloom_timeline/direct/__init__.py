"""S-TLM and C-TLM, which place entities on a time-line straight from the text."""
