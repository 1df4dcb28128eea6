"""The embedded browsers: the only importer of WebEngine."""
