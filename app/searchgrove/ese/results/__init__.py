"""The result as a client is given it: a row for each shop, and a report."""
