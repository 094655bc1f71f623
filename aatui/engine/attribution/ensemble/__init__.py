"""The default method: learned sub-profiles, fused cosines and calibrated probabilities."""

from aatui.engine.attribution.ensemble.method import Ensemble

__all__ = ["Ensemble"]
