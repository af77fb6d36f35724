import os
import shutil

import pytest

from lifesearch.core.pattern import Pattern
from lifesearch.render.files import write_picture
from tests.render.bidi import PROGRAMS
from tests.render.browser import DESKTOP, Browser


# The tests of one browser go to one worker, so that it is started once.
@pytest.fixture(scope="session", params=[pytest.param(n, marks=pytest.mark.xdist_group(n)) for n in PROGRAMS])
def running_browser(request, tmp_path_factory):
    for program in PROGRAMS[request.param]:
        if not shutil.which(program):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    browser = Browser(request.param, tmp_path_factory.mktemp(request.param))
    yield browser
    browser.close()


@pytest.fixture
def browser(running_browser):
    yield running_browser
    assert not running_browser.problems
    assert all(each.startswith(("file:", "data:", "blob:")) for each in running_browser.requests)


@pytest.fixture
def open_player(browser, tmp_path):
    def open_page(pattern=None, rule=None, window=DESKTOP, chain=(), *, edit=False):
        write_picture(pattern or Pattern(), tmp_path / "player.html", rule, chain=chain)
        browser.open(tmp_path / "player.html", window)
        if edit:
            browser.click("#edit")

    return open_page
