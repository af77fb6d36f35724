"""What a user does with the player, and sees of it."""

import io
import json

from PIL import Image

FASTEST = 11


def cells(browser):
    return set(map(tuple, browser.run("player.universe.cells()")))


def points(browser, places):
    """Where cells are in the window."""
    return browser.run(f"""{{
        const {{ left, top }} = player.board.canvas.getBoundingClientRect();
        const cells = {json.dumps(list(places))};
        cells.map((at) => player.board.pointOf(...at)).map(([x, y]) => [left + x, top + y]);
    }}""")


def point(browser, x, y):
    return points(browser, [(x, y)])[0]


def generation(browser):
    return int(browser.text("#generation").replace(",", ""))


def step(browser, generations):
    browser.run(f"for (let n = 0; n < {generations}; n++) element('step').click()")
    browser.settle()


def paste(browser, text):
    browser.click("#paste")
    browser.type("#rle", text)
    browser.click("#load")


def copied(browser):
    """What Copy RLE puts on the clipboard."""
    browser.run("element('notice').textContent = ''")
    browser.click("#copy")
    browser.wait_until("element('notice').textContent")
    browser.run("openDialog('')")
    browser.key("Control+v")
    return browser.run("element('dialog').close(), element('rle').value")


def draw(browser, pattern):
    for each in points(browser, pattern):
        browser.drag(each)


def is_in_view(browser):
    return browser.run("player.universe.cells().every((cell) => player.board.shows(...cell))")


def off_screen(browser, selector):
    """The ids of the elements that are shown but not wholly in the window."""
    return browser.run(f"""[...document.querySelectorAll({selector!r})].filter((each) => {{
        const {{ left, top, right, bottom }} = each.getBoundingClientRect();
        return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
    }}).map((each) => each.id || each.outerHTML)""")


def colours_at(browser, places):
    screen = Image.open(io.BytesIO(browser.screenshot())).convert("RGB")
    return ["#{:02x}{:02x}{:02x}".format(*screen.getpixel(each)) for each in places]


def cells_coloured(browser, colour, around):
    """Which cells near a pattern have the colour on the screen."""
    x, y, width, height = around.box.grown(1)
    near = [(i, j) for i in range(x, x + width) for j in range(y, y + height)]
    seen = colours_at(browser, points(browser, near))
    return {cell for cell, each in zip(near, seen, strict=True) if each == colour}
