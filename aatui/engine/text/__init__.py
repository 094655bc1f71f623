"""Tokens, sentences, paragraphs and tags."""
