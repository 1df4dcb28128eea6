"""Widgets that show a search and pass on what the user asks for."""
