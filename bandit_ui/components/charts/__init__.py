"""Altair specs, built once without data, and the data that a chart's value gives them."""
