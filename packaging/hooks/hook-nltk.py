"""Replaces PyInstaller's own hook, which would bundle whatever NLTK data the building machine has. None is used."""
