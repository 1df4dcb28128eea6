"""One reader for each family of formats. Each gives `Records`."""
