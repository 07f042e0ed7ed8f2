"""Tokens, sentences, lemmas and tags: one protocol, with a built-in and a Stanza analyser."""
