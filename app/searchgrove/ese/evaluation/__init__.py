"""Scores against known domains, tuning, and the paper's experiments."""
