"""Sub-profiles, after Sapkota and Solorio (2012)."""

from aatui.engine.attribution.profile.method import Profile

__all__ = ["Profile"]
