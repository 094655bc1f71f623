"""Linguistic modalities: analysed text in, counts of named features out."""
