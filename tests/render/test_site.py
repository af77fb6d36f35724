"""A catalog's site, written from a real catalog and used in a real browser."""

from dataclasses import replace
from urllib.parse import urlencode

import pytest

from lifesearch.catalog.describe import describe, describe_chain
from lifesearch.catalog.entry import CONSTRUCTION, Find
from lifesearch.catalog.lookup import find_entry
from lifesearch.catalog.site import write_catalog_site
from lifesearch.catalog.store import Catalog
from lifesearch.core.errors import InputError
from lifesearch.core.rule import LIFE, Rule
from lifesearch.render.film import descendants
from lifesearch.render.site import write_site
from lifesearch.render.site_entry import SiteEntry
from lifesearch.render.site_lineage import Family
from tests import oracle
from tests.catalog.samples import ELDER, engines
from tests.render.browser import DESKTOP, PHONE, TURNED_PHONE
from tests.render.playing import cells
from tests.render.samples import BLINKER, HEX_SHIP, HOSTILE

COMMAND = f"lifesearch father '{HOSTILE}' --generations 2"
# Both become the R-pentomino. The first takes three generations, by way of a father of more cells.
R_ANCESTOR, R_FATHER = oracle.drawn("..... OO.OO .OO.. ...O."), oracle.drawn("..... ....O OOO.. ..O..")
NARROW = (320, 640)
FOCUSED_CARD = "[...document.querySelectorAll('.card')].indexOf(document.activeElement.closest('.card'))"


def chain(pattern, generations):
    return describe_chain([pattern, *descendants(pattern, LIFE, generations)], LIFE)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The shipped entries and some more. The site believes their facts, so a blinker stands in for some."""
    folder = tmp_path_factory.mktemp("site")
    elder, *later = chain(ELDER, 2)
    words = {"names": (HOSTILE,), "authors": (HOSTILE,), "comments": (HOSTILE, "a needle")}
    blinker = describe(BLINKER, LIFE)
    loop = replace(blinker, id="loop", period=47, names=("a loop",), finds=(Find(CONSTRUCTION),))
    ship = replace(
        describe(HEX_SHIP, Rule.parse("B2/S34H")),
        names=("six-sided ship", "x" * 200),
        authors=("Jørgen Müller",),
        comments=("Smaller than the Gosper glider gun or a queen bee.", "Padding. " * 200 + "Postscript."),
    )
    with Catalog(folder / "catalog.sqlite") as catalog:
        catalog.put([replace(elder, **words, finds=(Find("father", COMMAND),)), *later, ship, loop])
        catalog.put([replace(blinker, id="added", period=49, finds=(Find("import"),)), *engines()])
        catalog.put([*chain(R_ANCESTOR, 3), *chain(R_FATHER, 1)])
        assert write_catalog_site(catalog, folder) == len(catalog.entries())
    return folder


def blinkers(count):
    return [
        SiteEntry(key=str(n), pattern=BLINKER, rule=LIFE, kind="oscillator", names=[f"n{n}"])
        for n in range(count)
    ]


def browse(browser, site, window=DESKTOP, **filters):
    browser.open(site / "browse.html", window, f"?{urlencode(filters)}")


def spaced(texts):
    return [" ".join(each.split()) for each in texts]


def test_the_front_page_has_a_running_oscillator_of_each_period(browser, site):
    browser.open(site / "index.html")
    assert browser.texts(".period")[:3] == ["p2", "p3", "p4"]
    browser.centre(".periods canvas")
    thumbnail = "thumbnailsInView.get(document.querySelector('.periods canvas'))"
    browser.wait_until(thumbnail)
    assert browser.run(f"{thumbnail}.phases.length") == 2
    assert spaced(browser.texts("#p3-1 .sources > *")) == ["ours 16", "published 12"]
    browser.follow(".periods .card a")
    assert (browser.text("h1"), browser.text("#population")) == ("blinker", "3")
    assert "xp2_7" in browser.texts("dd")


def test_the_first_screen_tells_ours_from_published_and_constructed(browser, site):
    browser.open(site / "index.html")
    assert browser.text(".note").startswith("No period is impossible in Life")
    assert browser.run("document.querySelector('.glance').getBoundingClientRect().bottom < innerHeight")
    tiles = browser.run("""[...document.querySelector(".glance").children].map((tile) =>
        [tile.textContent, [...tile.querySelectorAll(".mark")].map((mark) => mark.classList[1])])""")
    assert [name for name, _ in tiles[:41]] == [str(period) for period in range(2, 43)]
    expected = {
        "2": ["found", "published"],
        "41": ["published"],
        "44": ["found"],
        "47": ["constructed"],
        "48": [],
        "49": ["added"],
        "50\N{EN DASH}51": [],
    }
    assert {name: marks for name, marks in tiles if name in expected} == expected
    assert tiles[-1][0].endswith("+")


def test_a_touch_on_a_period_leads_to_its_card(browser, site):
    browser.open(site / "index.html", PHONE)
    browser.touch([browser.centre(".glance > .constructed")])
    browser.wait_until("document.querySelector(':target')")
    assert 0 <= browser.run("document.querySelector(':target').getBoundingClientRect().top") < PHONE[1] / 2
    assert spaced(browser.texts(":target .sources > *")) == ["published 84", "constructed 3"]
    browser.follow(":target small a")
    assert browser.texts(".card strong") == ["a loop"]


def test_the_records_stand_beside_the_published_ones(browser, site):
    browser.open(site / "index.html")
    records = spaced(browser.texts("#records .card"))
    assert records[0] == "No grandfather defined cells ours 180 published 474 mtve, 2016 beats the published"
    assert records[3].endswith("live cells ours 45 published 45 Nicolay Beluchenko equals the published")
    assert records[4].endswith("defined cells ours 92 published 88 Steven Eker")
    assert "at period 2, 4, 6..8," in browser.text(".equalled")
    browser.follow("#records .card")
    assert "no ancestor 2 generations back" in browser.texts("dd")
    assert "proved" in browser.text(".player")


def test_the_front_pages_cards_show_the_focus(browser, site):
    browser.open(site / "index.html")
    outline = "getComputedStyle(document.querySelector('.periods .card')).outlineStyle"
    assert browser.run(outline) == "none"
    browser.run("document.querySelector('#records .card:last-child').focus()")
    browser.key("Tab")
    assert browser.run(outline) == "solid"


def test_guns_puffers_rakes_and_methuselahs_are_listed_with_their_facts(browser, site):
    browser.open(site / "index.html", PHONE)
    browser.follow(".kinds [href$='=gun']")
    assert spaced(browser.texts(".card"))[0] == "Gosper glider gun p30 gun · 36 cells"
    cards = {}
    for kind in ("puffer", "rake", "methuselah", "unstable"):
        browser.choose("[name=kind]", kind)
        cards[kind] = spaced(browser.texts(".card"))
    assert cards["puffer"] == ["a puffer p128 puffer · 36 cells c/2 orthogonal, observed, not proved"]
    assert cards["rake"] == ["a rake p20 rake · 36 cells c/2 orthogonal"]
    assert cards["methuselah"][0] == "R-pentomino methuselah · 5 cells lifespan 1,103"
    assert {*cards["puffer"], *cards["rake"], *cards["methuselah"]} < set(cards["unstable"])


def test_a_search_forgives_spelling_and_puts_names_first(browser, site):
    firsts = {
        "Gosper": "Gosper glider gun",
        "gosper-glider-gun": "Gosper glider gun",
        "gosper_glider_gun": "Gosper glider gun",
        "queen bee": "queen bee shuttle",
        "koks galaxy": "Kok's galaxy",
        "Kok\N{RIGHT SINGLE QUOTATION MARK}s galaxy": "Kok's galaxy",
        "rpentomino": "R-pentomino",
        "LWSS": "lightweight spaceship",
        "xs4_33": "block",
        "p3": "caterer",
        "jorgen muller": "six-sided ship",
        "MÜLLER": "six-sided ship",
        "postscript": "six-sided ship",
        "orphan": "11x11 Garden of Eden",
    }
    browse(browser, site)
    for query, first in firsts.items():
        browser.type("[name=q]", query)
        assert browser.texts(".card:first-child strong") == [first], query
    browser.type("[name=q]", "gosper glider gun")
    browser.choose("[name=sort]", "population")
    assert browser.texts(".card strong") == ["six-sided ship", "Gosper glider gun"]


def test_a_filter_that_no_entry_passes_shows_none(browser, site):
    for filters in ({"kind": "oscillator", "period": 997}, {"kind": HOSTILE}, {"rule": "B1/S", "sort": "x"}):
        browse(browser, site, **filters)
        assert (browser.text("#found"), browser.texts(".card")) == ("Nothing matches.", [])
        name, value = next(iter(filters.items()))
        assert browser.run(f"filters.elements.{name}.value") == value


def test_search_and_filters(browser, site):
    browser.open(site / "browse.html", query="?kind=spaceship")
    assert {"glider", "six-sided ship"} <= set(browser.texts(".card strong"))
    assert all("spaceship" in each for each in browser.texts(".card small"))
    browser.type("[name=q]", "SIDED six")
    assert browser.texts(".card strong") == ["six-sided ship"]
    browser.choose("[name=rule]", "B3/S23")
    assert browser.text("#found") == "Nothing matches."


def test_an_entry_has_its_lineage_and_command_and_its_words_stay_text(browser, site):
    browser.open(site / "browse.html", query="?q=needle")
    assert browser.texts(".card strong") == [HOSTILE]
    browser.follow(".card")
    assert browser.texts("h1, .notes, .command") == [HOSTILE, f"{HOSTILE}\na needle", COMMAND]
    assert browser.texts(".card small") == ["this pattern", "1 generation on", "2 generations on"]
    browser.follow(".card:last-child")
    assert browser.texts(".card small") == ["grandfather", "father", "this pattern"]
    assert browser.text(".card strong") == HOSTILE
    assert browser.run("[document.images.length, 'injected' in window]") == [0, False]


def test_a_swipe_over_a_garden_of_eden_scrolls_and_its_proof_goes_with_an_edit(browser, site):
    browse(browser, site, PHONE, kind="garden-of-eden")
    browser.follow(".card")
    assert "nothing can turn into the cells in the marked box" in browser.text("#about")
    before, (x, y) = cells(browser), browser.centre("#board")
    browser.touch(*([(x, y + 80 - 40 * step)] for step in range(5)))
    assert cells(browser) == before
    # The touches that Firefox's driver makes never scroll a page.
    if browser.name == "chromium":
        browser.wait_until("scrollY > 50")
    browser.run("element('edit').click(), element('clear').click()")
    browser.settle()
    assert (browser.text("h1"), browser.text("aside")) == ("A drawing", "")


def test_a_smaller_father_does_not_hide_the_longest_line(browser, site):
    browse(browser, site, q="r-pentomino")
    browser.follow(".card")
    assert browser.texts("#lineage small") == ["3 generations back", "grandfather", "father", "this pattern"]
    assert browser.texts("#other-fathers small") == [f"{R_FATHER.population} cells"]


def test_a_long_line_keeps_its_oldest_and_a_loop_ends():
    family = Family({"0": [], "small": ["0"], **{str(n): [str(n - 1)] for n in range(1, 41)}})
    assert family.line("0")[:2] == [("40", "40 generations back"), ("23", "23 generations back")]
    assert (family.other_fathers("0"), len(family.descendants("40"))) == (["small"], 40)
    assert Family({"a": ["b", "gone"], "b": ["a"]}).descendants("a") == ["b"]


def test_the_credit_comes_first_and_the_soup_is_folded_away(browser, site):
    browse(browser, site, PHONE, q="pulsar")
    browser.follow(".card")
    assert spaced([browser.text("aside")])[0].startswith("Credit John Conway")
    assert browser.texts("aside h2")[-1] == "Found again by"
    assert "seed 0" not in browser.text("aside").lower()
    browser.touch([browser.centre("aside summary")])
    browser.wait_until("document.querySelector('aside details').open")
    assert "seed 0" in browser.text("aside details")
    assert browser.text("aside details pre") == pulsars_soup(site)


def pulsars_soup(site):
    with Catalog(site / "catalog.sqlite") as catalog:
        return catalog.get(find_entry("pulsar").id).finds[0].soup


@pytest.mark.parametrize("window", [PHONE, NARROW])
def test_no_page_is_wider_than_a_phone(browser, site, window):
    overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    for page in site.glob("*.html"):
        browser.open(page, window)
        assert browser.run(overflow) == 0, page
    for query in ("needle", "six-sided"):
        browse(browser, site, window, q=query)
        browser.follow(".card")
        assert browser.run(overflow) == 0, query


def test_play_is_on_the_screen_of_a_turned_phone(browser, site):
    in_view = "document.querySelector('#play').getBoundingClientRect().bottom <= innerHeight"
    browser.open(site / "draw.html", TURNED_PHONE)
    assert browser.run(in_view)
    browse(browser, site, TURNED_PHONE, q="pulsar")
    browser.follow(".card")
    assert browser.run(in_view)


def test_tab_goes_on_through_the_cards_that_show_more_adds(browser, tmp_path):
    write_site(blinkers(100), {}, tmp_path)
    browser.open(tmp_path / "browse.html")
    assert len(browser.texts(".card")) == 60
    browser.run("more.focus()")
    browser.key("Enter")
    assert (len(browser.texts(".card")), browser.run(FOCUSED_CARD)) == (100, 60)
    browser.key("Tab")
    assert browser.run(FOCUSED_CARD) == 61


def test_back_returns_to_the_same_place_after_show_more(browser, site):
    browse(browser, site, PHONE, kind="still-life")
    # A page that listens for this is not cached, so it has to rebuild itself, as it must after a long visit.
    browser.run("addEventListener('unload', () => {})")
    browser.touch([browser.centre("#more")])
    browser.wait_until("cards.children.length === 120")
    card = ".card:nth-child(100)"
    browser.centre(card)
    place = browser.run("scrollY")
    browser.follow(card)
    browser.back()
    assert len(browser.texts(".card")) == 120
    browser.wait_until(f"Math.abs(scrollY - {place}) < 2")


def test_writing_again_drops_old_pages_and_keeps_other_files(tmp_path):
    write_site(blinkers(3), {}, tmp_path)
    (tmp_path / "entries/mine.html").write_text("mine")
    write_site(blinkers(1), {}, tmp_path)
    assert len(list(tmp_path.glob("entries/*"))) == 2
    assert (tmp_path / "entries/mine.html").read_text() == "mine"


def test_somebody_elses_site_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("my home page")
    with pytest.raises(InputError, match="another folder"):
        write_site(blinkers(1), {}, tmp_path)
    assert (tmp_path / "index.html").read_text() == "my home page"
