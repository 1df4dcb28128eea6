"""Addresses and HTTP: links, transfers, redirects, pacing and the guard against private hosts."""
