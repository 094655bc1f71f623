"""The attribution methods, with their calibration, evidence and evaluation."""
