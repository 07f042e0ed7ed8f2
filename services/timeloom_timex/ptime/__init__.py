"""PTime (Ding et al., AAAI 2019): time expressions as sequences of token types.

Training:  annotated text - tokens - candidates - selection - a pattern set
Serving:   text - scan - tokens - matching - postprocess - mentions
"""
