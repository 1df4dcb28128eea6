"""Labels, key terms and descriptions for groups of results."""
