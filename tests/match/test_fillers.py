import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from relrules.arrays import pack_strings
from relrules.match.fillers import Finder, StoredFillers, lines_of
from tests.match import strategies as some

fillings = st.lists(st.sampled_from(["a", "ab", "b", "é"]), max_size=2).map(tuple)


@some.seeded(100)
@given(st.lists(st.lists(fillings, unique=True), max_size=4), st.lists(fillings, min_size=1))
def test_stored_fillers_are_found_alike_by_scanning_and_by_table(shapes, wanted):
    packed = pack_strings(line for own in shapes for line in lines_of(own))
    stored = StoredFillers.of_shapes(packed.data, np.array([*map(len, shapes)], int))
    assert [*map(list, stored)] == shapes
    wanted.append(("a\nab",))
    for own, fillers in zip(shapes, stored, strict=True):
        finder = Finder(fillers, 7)
        for _ in range(25):  # enough to pass from one way to the other
            found = [*finder.columns(wanted)]
            assert found == [7 + own.index(one) if one in own else -1 for one in wanted]
