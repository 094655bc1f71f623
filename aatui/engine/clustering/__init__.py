"""Grouping paragraphs or documents by author."""
