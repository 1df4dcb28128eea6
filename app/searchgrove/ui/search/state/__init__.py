"""What the window knows and does, apart from its widgets."""
