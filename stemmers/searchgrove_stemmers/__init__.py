"""Stemmers, usable without the rest of Searchgrove."""
