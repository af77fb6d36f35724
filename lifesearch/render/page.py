"""The canvas player as one self-contained page, and the parts of it that the catalog's site shares.

Everything from a user reaches a page through Jinja's escaping or as JSON. The script and the styles are
the files in web/, joined end to end.
"""

import hashlib
import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from lifesearch.core import notation
from lifesearch.core.patch import Patch
from lifesearch.core.rule import Rule
from lifesearch.core.text import counted
from lifesearch.formats.rle import to_rle
from lifesearch.render.about import NOTHING_KNOWN, About, download_notes, sentence
from lifesearch.render.cells import Subject
from lifesearch.render.themes import DARK, LIGHT, Theme

BOARD_SCRIPTS = ("boxes.js", "universe.js", "patch.js", "rules.js", "rle.js", "board.js")
PLAYER_SCRIPTS = (
    *("drawing.js", "camera.js", "pace.js", "display.js", "player.js"),
    *("storage.js", "gestures.js", "keys.js", "controls.js"),
)


def standalone_page(player: object, title: str, about: About, theme: Theme) -> str:
    return render(
        "standalone.html",
        title=title,
        author=about.author,
        comments=about.comments,
        player=player,
        styles=Markup(styles("player.css", theme=theme)),
        scripts=Markup(notation_script() + assets(*BOARD_SCRIPTS, *PLAYER_SCRIPTS)),
    )


def player_data(
    subject: Subject, rule: Rule, chain: Sequence[Subject] = (), scale: int = 1, about: About = NOTHING_KNOWN
) -> dict[str, object]:
    """A `scale` over 1 says that each cell stands for a block that wide, so the page must not run it."""
    frames = [frame_data(each, rule) for each in (subject, *chain)]
    return {
        "rule": str(rule),
        "frames": frames,
        "digest": hashlib.sha256(f"{rule} {frames[0]}".encode()).hexdigest()[:16],
        "sentence": sentence(subject, rule, len(chain), about, runs=scale == 1),
        "notes": download_notes(subject, about),
        "isOrphan": bool(about.none_back),
        "endsIn": "Nearest" if about.misses else "Target",
        "scale": f"{scale:,}x{scale:,}" if scale > 1 else "",
    }


def frame_data(subject: Subject, rule: Rule) -> dict[str, object]:
    place = {"x": subject.box.x, "y": subject.box.y}
    return {"rle": to_rle(subject, rule.on_plane).rstrip(), **place, "isPatch": isinstance(subject, Patch)}


def notation_script() -> str:
    """What rules.js needs to know: the named rules, and the classes' letters."""
    names = {notation.normalised_name(name): rule for name, rule in notation.NAMES.items()}
    families = {
        suffix.lower(): [f"{count}{letter}" for count, letter in notation.lettered_classes(suffix)]
        for suffix in ("", "H", "V")
    }
    data = {"names": names, "families": families}
    return f'"use strict";\nconst NOTATION = {json.dumps(data, separators=(",", ":"))};\n'


def styles(*names: str, theme: Theme = DARK) -> str:
    colours = ("background", "dead", "hatch", "live", "target")
    variables = " ".join(f"--{name}: {getattr(theme, name)};" for name in colours)
    sheets = assets(*names, "light.css") if theme is LIGHT else assets(*names)
    return f":root {{ {variables} --solid: {theme.is_solid:d}; }}\n{sheets}"


def assets(*names: str) -> str:
    return "\n".join((files(__package__) / "web" / name).read_text("utf-8") for name in names)


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__, "web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(counted=counted, thousands="{:,}".format)
    return environment
