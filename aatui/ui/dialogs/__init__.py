"""Questions and pop-ups over a screen."""
