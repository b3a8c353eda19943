"""This server: its settings, its start and end, and how it serves a room."""
