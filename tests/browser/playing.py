"""Working the player as a visitor does. `scope` is a page, or a part of one that holds one player."""


def player(scope):
    found = scope.locator(".fv-player[data-ready]").first
    found.wait_for()
    return found


def cursor(scope):
    return int(player(scope).get_attribute("data-cursor"))


def sentence(scope):
    return player(scope).locator(".fv-sentence").inner_text()


def counters(scope):
    tiles = player(scope).locator(".fv-counters > div:visible").all()
    return {tile.locator("dt").inner_text(): tile.locator("dd").inner_text() for tile in tiles}


def picture(scope):
    """All that is drawn, to compare one moment with another."""
    return player(scope).evaluate(
        """player => [
            ...[...player.querySelectorAll('.fv-plot .shapelayer path')]
                .map(shape => shape.getAttribute('d').split('M').sort().join('M')),
            ...[...player.querySelectorAll('.fv-plot .barlayer path')]
                .map(bar => bar.getAttribute('d') + bar.style.fill),
            ...[...player.querySelectorAll('.fv-labels text')]
                .filter(text => text.style.display !== 'none').map(text => text.textContent + text.style.fill),
        ]"""
    )


def click_node(page, label):
    text = player(page).locator(".fv-labels text").get_by_text(label, exact=True).filter(visible=True).first
    box = text.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def drag(page, share):
    """Press the slider and move it to this share of its length. The button stays down."""
    box = player(page).locator("input[type=range]").bounding_box()
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] / 2, y)
    page.mouse.down()
    page.mouse.move(box["x"] + 1 + share * (box["width"] - 2), y, steps=5)
