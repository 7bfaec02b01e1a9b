"""What a visitor sees while a run lasts, on a page whose run ends only when its switch is turned off."""

import sys

from playwright.sync_api import expect

from tests.browser.driving import serving
from tests.support import ROOT

SCRIPT = """
import time
import streamlit as st
from fimviz.ui import frame, work

@work.heavy("Mining")
def endless(progress):
    while True:
        progress(0.4)
        time.sleep(0.05)

with frame.around_page():
    st.title("Long")
    if st.toggle("Go"):
        endless()
    st.markdown("The result")
"""


def test_a_long_run_shows_a_bar_fades_the_old_result_and_stops_when_a_control_changes(visit_at, tmp_path):
    (tmp_path / "long.py").write_text(SCRIPT)
    command = sys.executable, "-m", "streamlit", "run", tmp_path / "long.py", "--server.headless=true", "--server.port"
    with serving(command=command, cwd=ROOT) as url, visit_at(url) as page:
        result, bar = page.locator(".stElementContainer", has_text="The result"), page.get_by_test_id("stProgress")
        place = result.bounding_box()
        page.get_by_text("Go", exact=True).click()
        expect(bar).to_contain_text("Mining…")
        expect(bar).to_be_in_viewport(ratio=1)
        expect(result).to_have_css("opacity", "0.4")
        assert result.bounding_box() == place

        page.get_by_text("Go", exact=True).click()
        expect(bar).to_have_count(0)
        expect(result).to_have_css("opacity", "1")
