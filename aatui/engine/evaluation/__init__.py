"""How often a method is right, on held-out known texts or against an answer key."""
