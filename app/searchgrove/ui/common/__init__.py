"""Widgets, commands and dialogs that the windows share."""
