"""Results drawn as lines of text."""
