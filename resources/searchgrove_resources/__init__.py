"""Data that ships with Searchgrove: engine definitions, stop words, icons, translations and samples."""

from pathlib import Path

FOLDER = Path(__file__).parent
