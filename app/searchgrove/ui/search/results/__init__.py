"""The list of results, and the details of one."""
