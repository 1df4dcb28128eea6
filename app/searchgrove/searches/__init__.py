"""A saved search: its file, and clustering it again."""
