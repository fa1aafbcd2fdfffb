"""A walk that also records how far each match reaches to the left and to the right."""

import numpy as np

from relrules.arrays import Ints
from relrules.match.moves import CAME_FROM, ROWS, TOKEN
from relrules.match.steps import Follow, Step
from relrules.match.walk import Walk

LEFT, RIGHT = ROWS, ROWS + 1


class Extents(Walk):
    """RIGHT leaves out the last token, so that the matches across a gap stay alike."""

    def _opened(self, states: Ints) -> Ints:
        return np.vstack([states, states[TOKEN], states[CAME_FROM]])

    def _arrived(self, step: Step, states: Ints) -> None:
        if isinstance(step, Follow):
            np.minimum(states[LEFT], states[TOKEN], out=states[LEFT])
            np.maximum(states[RIGHT], states[CAME_FROM], out=states[RIGHT])
