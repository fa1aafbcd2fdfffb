"""Small corpora in our own words."""

from itertools import product

from tests.support import HUNTERS, PREY

HOMES = ["forest", "marsh", "river", "meadow", "cave", "valley", "desert", "lake", "swamp", "field"]
_PEOPLE = ["teacher", "farmer", "lawyer", "nurse", "pilot", "baker", "judge", "tailor"]
_THINGS = ["hammer", "ladder", "kettle", "pencil", "blanket", "violin", "lantern", "basket"]
HUNTS = list(zip(HUNTERS, PREY, strict=True))


def filled(frame, firsts, seconds, shift=0):
    return [frame.format(a, seconds[(i + shift) % len(seconds)]) for i, a in enumerate(firsts)]


ERRANDS = [
    f"The {person} {verb} the {thing}."
    for (person, thing), verb in zip(
        product(_PEOPLE, _THINGS), ["borrowed", "sold", "wanted"] * 22, strict=False
    )
]
WILDLIFE = [
    *filled("The {} hunted the {}.", HUNTERS, PREY),
    *filled("The {} devoured the {}.", HUNTERS[:6], PREY),
    *filled("The {1} was the prey of the {0}.", HUNTERS[2:8], PREY[2:]),
    *filled("The {} lives in the {}.", PREY, HOMES),
    *filled("The {} inhabits the {}.", PREY[:7], HOMES),
    # One pair, however often it is repeated, is one pair.
    *["The owl startled the vole."] * 30,
    *ERRANDS,
]
