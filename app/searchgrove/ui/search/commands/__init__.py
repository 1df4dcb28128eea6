"""Everything that the user can ask of the window, each once, for menus, shortcuts and buttons alike."""
