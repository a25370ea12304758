"""Progress reports, cancelling, and the summary."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import robsvd
from checks import assert_same_factors, assert_well_formed


def test_the_result_says_what_was_used(X, method):
    result = robsvd.svd(X, 3, method=method, threads=3)
    assert (result.method, result.rank, result.summary.threads) == (method, 3, 3)
    assert (result.summary.converged, result.summary.stop_reason) == (True, "converged")
    assert result.summary.iterations >= 1
    assert result.summary.passes >= 1
    assert_array_equal(result.s_adjusted, result.s)


def test_progress_is_reported_in_order_and_changes_nothing(X, method):
    reports = []
    result = robsvd.svd(X, 3, method=method, progress=reports.append)
    seconds = [report.seconds for report in reports] + [result.summary.seconds]
    assert seconds == sorted(seconds)
    assert reports[-1].stage == ("svd" if method in ("auto", "plain") else "sweeps")
    assert reports[-1].iteration == result.summary.iterations
    assert_same_factors(result, robsvd.svd(X, 3, method=method))


@pytest.mark.parametrize("stop", [False, np.False_])
def test_returning_false_cancels(X, method, stop):
    with pytest.raises(robsvd.Cancelled):
        robsvd.svd(X, 3, method=method, progress=lambda _: stop)


def test_an_exception_in_the_callback_reaches_the_caller(X, method):
    with pytest.raises(ZeroDivisionError):
        robsvd.svd(X, 3, method=method, progress=lambda _: 1 / 0)


def test_the_callback_may_run_a_fit_of_its_own(X, method):
    expected = robsvd.svd(X, 3, method=method)
    result = robsvd.svd(X, 3, method=method, progress=lambda _: robsvd.svd(X.T, 2, method=method))
    assert_same_factors(result, expected)


def test_running_out_of_iterations_warns_the_caller_and_leaves_an_answer(rng, method):
    X = rng.normal(size=(700, 520))  # Large enough that `plain` iterates.
    with pytest.warns(robsvd.ConvergenceWarning, match="tolerance") as caught:
        result = robsvd.svd(X, 3, method=method, max_iterations=1)
    assert [(warning.filename, str(warning.message)) for warning in caught] == [
        (__file__, result.summary.message)
    ]
    assert not result.summary.converged
    assert (result.summary.stop_reason, result.summary.iterations) == ("max_iterations", 1)
    assert_well_formed(result, X.shape, 3)


def test_sweeps_that_will_not_settle_stop_early_without_a_warning():
    cases = (robsvd.datasets.contaminated(osr_db=10, seed=seed) for seed in range(200))
    reasons = {robsvd.svd(case.X, 4, method="l1-csvd").summary.stop_reason for case in cases}
    assert {"converged", "stalled"} <= reasons <= {"converged", "stalled", "cycle"}
