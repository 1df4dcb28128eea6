"""From a result list to a tree of labelled topics."""
