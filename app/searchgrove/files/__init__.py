"""Readers, writers and stored data."""
