"""Draws the values of `bandit_ui.views` with Streamlit and Altair. It knows no topic."""
