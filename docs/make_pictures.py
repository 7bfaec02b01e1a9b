"""Makes the manual's pictures from the running app: `make pictures`."""

from pathlib import Path

from tests.browser.driving import address, chromium, serving, settle

FOLDER = Path(__file__).with_name("pictures")
# Each picture's page, and the settings in its link.
PICTURES: dict[str, tuple[str, dict[str, str]]] = {
    "lattice": ("lattice", {}),
    "reason": ("lattice", {"selected": "A,W"}),
    "apriori": ("apriori", {"step": "prune"}),
    "hash-tree": ("hash-tree", {"step": "end"}),
    "charm": ("charm", {"step": "property3"}),
    "measures": ("measures", {}),
    "simpson": ("simpson", {}),
    "explore": ("explore", {}),
}


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with serving() as url, chromium() as browser:
        for name, (page, settings) in PICTURES.items():
            tab = browser.new_page(viewport={"width": 1366, "height": 768})
            tab.goto(address(url, page, **settings))
            settle(tab)
            tab.screenshot(path=FOLDER / f"{name}.png")
            tab.close()


if __name__ == "__main__":
    main()
