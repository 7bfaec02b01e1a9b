"""Where the app's files are, in a checkout and in an installed wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# The wheel carries the checkout's app.py, pages/, assets/ and .streamlit/ in this folder.
_BUNDLED = _PACKAGE / "site"

SITE = _BUNDLED if _BUNDLED.is_dir() else _PACKAGE.parent
ASSETS = SITE / "assets"
ASSETS_URL = "/assets"
PLOTLY_URL = f"{ASSETS_URL}/plotly.min.js"
