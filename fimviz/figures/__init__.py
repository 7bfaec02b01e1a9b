"""Scenes and tables, drawn with Plotly in one theme."""
