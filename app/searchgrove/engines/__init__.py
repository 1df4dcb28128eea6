"""What to ask each engine and how to read its reply. No network, no Qt."""
