"""The confidence radius."""
