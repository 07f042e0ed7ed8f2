"""Training S-TLM and C-TLM in torch, and exporting them for the service."""
