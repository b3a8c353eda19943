"""What a screen will hold, as plain values. Nothing here calls Streamlit."""
