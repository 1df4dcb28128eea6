"""Threads and worker processes, which keep work off the UI thread."""
