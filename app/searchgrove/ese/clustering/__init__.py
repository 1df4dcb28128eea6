"""The similarities, the two methods, and the clusters' names."""
