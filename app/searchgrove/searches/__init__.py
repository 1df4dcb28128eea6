"""Keeping a saved search up to date."""
