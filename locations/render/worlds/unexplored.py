"""The look of the land that a party has not seen."""

import numpy as np
from PIL import Image

from locations.render.colors import gradient
from locations.render.noise import clouds
from locations.render.rasters import mask, picture, stretched
from locations.render.svg import tag
from locations.render.text import Type
from locations.render.worlds.open_sea import OpenSea
from locations.render.worlds.top_view import PlanView

_CLOUD = {-1.3: "#2f3947", -0.2: "#434f60", 0.7: "#647184", 1.6: "#9aa5b3", 2.4: "#c3cad3"}


def cover_with_clouds(image: Image.Image, plan: PlanView) -> None:
    """Paints dark cloud over the unexplored. It pales where it thins out towards the known."""
    if plan.land.known.all():
        return
    size, salt = plan.beyond.shape[::-1], plan.land.salt
    billows = 0.55 * clouds(size, 70, salt + 20, finest=3, roughness=0.6) + 0.5 * np.abs(
        clouds(size, 26, salt + 21)
    )
    sky = picture(gradient(billows - 0.4 + 1.5 * np.exp(-plan.beyond / 70), _CLOUD))
    image.paste(stretched(sky, image.size), mask=stretched(mask(plan.veil), image.size))


def unexplored_label(words: str, color: str, plan: PlanView, sea: OpenSea) -> str:
    """The words in wide letters, on a stretch of the unexplored that has room for them."""
    for size in (34, 22) if not plan.land.known.all() else ():
        type_ = Type(size, color, italic=True, spacing=0.3)
        if centre := sea.claim(type_.width(words) + 40, size * 3, cornered=False, unexplored=True):
            return tag("g", type_.draw(words, *centre), class_="unexplored")
    return ""
