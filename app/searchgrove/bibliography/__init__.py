"""What references have in common, whichever file or engine they come from: names, types of work, pages and dates."""
