"""Predictions and worked exercises."""
