"""Dialogs for opening, exporting and the history."""
