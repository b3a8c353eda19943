"""A page's settings as one frozen value, the links that carry it, and a viewer's changes to it."""
