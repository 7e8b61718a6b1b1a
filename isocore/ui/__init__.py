"""The app's Streamlit code: the shell around every page, shared widgets, and each page's own parts."""
