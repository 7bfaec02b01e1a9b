import numpy as np

from fimviz.analysis.generalised.histograms import bulk, split_histogram


def test_only_a_far_tail_is_left_off_the_axis_and_it_is_counted():
    ages = np.arange(100.0)
    assert bulk(ages) == (0, 99)
    values = np.append(ages, 1e6)
    split = split_histogram(values, np.full(101, 2), values < 30, *bulk(values))
    assert split.edges[-1] <= 110
    assert split.inside.sum() == 60
    assert split.left_out == 2 * (values > split.edges[-1]).sum() > 0


def test_a_small_group_far_out_stays_on_the_axis():
    assert bulk(np.array([5000.0, 5001.0]), np.arange(100.0))[1] == 5001
