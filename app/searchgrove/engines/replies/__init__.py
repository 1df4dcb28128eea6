"""Reading an engine's reply: its results, its next page, or the wall that came instead."""
