"""One folder for each page, with all that belongs to it. Nothing here calls Streamlit."""
