"""The analyst's window."""
