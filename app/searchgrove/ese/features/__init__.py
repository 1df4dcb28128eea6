"""From pages to search interfaces, and the term counts of each."""
