"""Regret bounds beside the data, and one proof."""
