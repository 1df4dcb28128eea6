"""Clustering e-commerce search engines by their search pages."""
