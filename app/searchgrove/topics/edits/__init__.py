"""The user's edits of a tree."""
