"""The models of Leeuwenberg and Moens (2018): S-TLM, C-TLM and TL2RTL."""
