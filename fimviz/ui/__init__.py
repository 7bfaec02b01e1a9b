"""Streamlit state, caching, shared controls and the player."""
