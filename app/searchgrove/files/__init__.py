"""Result files: one table of formats, their readers and writers, and the saved search."""
