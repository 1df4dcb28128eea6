"""Asking engines, then merging, ranking and filtering what they gave."""
