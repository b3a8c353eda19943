"""The race between policies."""
