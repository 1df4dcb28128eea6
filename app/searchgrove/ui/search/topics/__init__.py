"""The tree of topics, and its map."""
