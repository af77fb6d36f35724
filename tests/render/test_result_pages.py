"""A result's page, as someone sees it who was sent it."""

import pytest

from lifesearch.core.rule import LIFE
from lifesearch.formats.document import Document
from lifesearch.formats.reading import parse
from lifesearch.render.files import write_picture
from lifesearch.render.film import descendants
from lifesearch.render.themes import DARK
from tests import oracle
from tests.render.browser import PHONE
from tests.render.playing import FASTEST, cells, cells_coloured, colours_at, copied, draw, point, points
from tests.render.samples import GLIDER, HOSTILE, R_PENTOMINO


def test_a_garden_of_eden_explains_itself_and_a_swipe_does_not_spoil_it(browser, lifesearch, tmp_path):
    orphan = parse(lifesearch("eden", "--size", "12x12", "-o", "eden.html").out).as_patch()
    browser.open(tmp_path / "eden.html", PHONE)
    assert browser.text("h1") == "A Garden of Eden"
    for words in ("Conway's Game of Life", "nothing can turn into the cells in the marked box", "proved"):
        assert words in browser.text("#about")
    assert browser.texts(".controls .primary") == ["Download"]
    width, height = orphan.box[2:]
    edges = points(browser, [(-0.5, 3), (width - 0.5, 3), (3, -0.5), (3, height - 0.5)])
    assert colours_at(browser, edges) == [DARK.target] * 4

    browser.touch([point(browser, 5, 10)], [point(browser, 5, 5)], [point(browser, 5, 1)])
    browser.touch([point(browser, 2, 2)])
    assert cells(browser) == set(orphan.live)
    browser.click("#step")
    assert browser.text("#legend") == "Proved only of generation 0"
    assert parse(copied(browser)).as_patch() == orphan
    browser.click("#reset")

    browser.click("#edit")
    browser.click("#fit")
    draw(browser, [(2, 2)])
    assert cells(browser) == set(orphan.live) ^ {(2, 2)}
    assert browser.text("h1") == "Edited: A Garden of Eden"
    assert not browser.run("element('about').checkVisibility()")
    browser.click("#original")
    browser.click("#step")
    browser.click("#download")
    assert parse(browser.downloaded("a-garden-of-eden.rle")).as_patch() == orphan


def test_an_ancestor_plays_to_its_target_stops_and_replays(browser, open_player):
    chain = descendants(R_PENTOMINO, LIFE, 3)
    open_player(R_PENTOMINO, chain=chain)
    assert browser.text("#about") == (
        "In Conway's Game of Life, these cells turn into the target after 3 generations. Press Play to watch."
    )
    assert browser.texts(".chain button") == ["3 back", "Grandfather", "Father", "Target"]
    browser.choose("#speed", FASTEST)
    browser.click("#play")
    browser.wait_until("!player.playing")
    assert cells_coloured(browser, DARK.target, chain[-1]) == oracle.step(set(R_PENTOMINO), LIFE, 3)
    assert browser.text("#play") == "Replay"
    replay = "element('play').click(), [player.universe.generation, player.playing]"
    assert browser.run(replay) == [0, True]
    browser.click("[data-generation='2']")
    assert cells(browser) == set(chain[1])


@pytest.mark.parametrize(
    ("command", "said", "unsaid"),
    [
        ("find oscillator --period 2 --size 3", "comes back to its shape every 2 generations", "proved"),
        ("find still-life --population 4 --all", "a sheet of 2 patterns", "never changes"),
        ("show glider --rule HighLife", "in the rule B36/S23, a relative of", "proved"),
        ("father block --limit 4", "each of these 4 patterns turns into the target after 1", "proved"),
        ("father 4o$4o$4o! --patch --nearest --rule B2/S", "into the target, but for", "proved"),
        ("show glider --patch", "says nothing of what lies outside", "proved"),
    ],
)
def test_a_page_claims_only_what_its_command_established(lifesearch, tmp_path, command, said, unsaid):
    lifesearch(*command.split(), "-o", "page.html")
    sentence = (tmp_path / "page.html").read_text("utf-8").partition('id="about"')[2].partition("</p>")[0]
    assert said in sentence
    assert unsaid not in sentence


def test_a_users_words_stay_text_and_the_page_needs_nothing_else(browser, tmp_path):
    document = Document(GLIDER, GLIDER.box, name=HOSTILE, author=HOSTILE, comments=(HOSTILE,))
    write_picture(document, page := tmp_path / "player.html")
    browser.open(page)
    browser.click("summary")
    assert browser.texts("h1, header p, header pre") == [HOSTILE] * 3
    assert browser.run("[document.title, document.images.length, 'injected' in window]") == [
        HOSTILE,
        0,
        False,
    ]
    assert {each for each in browser.requests if not each.startswith("data:")} <= {page.as_uri()}


def test_a_download_keeps_the_credit(browser, open_player):
    open_player(Document(GLIDER, GLIDER.box, name="Glider", author="Richard Guy", comments=("A note.",)))
    browser.click("#download")
    saved = parse(browser.downloaded("glider.rle"))
    assert (saved.pattern, saved.name, saved.author) == (GLIDER, "Glider", "Richard Guy")
    assert saved.comments == ("A note.",)
