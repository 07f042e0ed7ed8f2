"""HiGHS remembers a number of threads, and callers may use it too."""

import numpy as np
import pytest
from highspy import Highs, HighsModelStatus

from timeloom_timeline.solver.programme import Rows, minimise


def own_programme_is_solved():
    highs = Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", 4)
    highs.addVar(0, 1)
    highs.run()
    return highs.getModelStatus() == HighsModelStatus.kOptimal


def test_a_caller_uses_four_threads_before_and_after():
    for _ in range(2):
        assert own_programme_is_solved()
        assert minimise(2, *Rows.of([0, 1], [1, 0], [1, -1], 1)).tolist() == [0, 1]


def test_a_programme_that_highs_refuses_is_not_taken_for_solved():
    with pytest.raises(RuntimeError, match="refused"):
        minimise(2, *Rows.of(0, 5, 1, 1))


def test_rules_that_cannot_all_hold_are_refused():
    with pytest.raises(ValueError, match="cannot all hold"):
        minimise(2, *Rows.of([0, 1], [1, 0], 1, np.inf))
