"""One writer for each export format. Each turns a tree into bytes."""
