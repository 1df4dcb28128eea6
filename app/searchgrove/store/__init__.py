"""The data folder: atomic writes, format versions, settings, history and recovery copies."""
