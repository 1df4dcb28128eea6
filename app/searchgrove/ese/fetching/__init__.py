"""Fetching shops' pages politely."""
