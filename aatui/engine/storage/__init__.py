"""Saved models: texts, labels and settings as the truth, and the fitted arrays as a cache."""
