"""The methods that group results."""
