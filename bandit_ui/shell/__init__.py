"""The frame around every page: navigation, state, sharing. It knows no topic."""
