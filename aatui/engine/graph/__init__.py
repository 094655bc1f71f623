"""Paragraph graphs and SUBDUE."""
