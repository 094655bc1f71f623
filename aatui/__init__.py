"""Authorship attribution and author clustering."""

__version__ = "0.1.0"
