"""From raw text to weighted terms."""
