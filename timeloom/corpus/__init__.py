"""Corpus jobs: records in, JSON Lines out, on every core or on a cluster, and resumable."""
