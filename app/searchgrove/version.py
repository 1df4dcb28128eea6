"""The release, where the lower layers can name it."""

VERSION = "0.1.0"
