"""Managing engines, and the window that shows their browsers."""
