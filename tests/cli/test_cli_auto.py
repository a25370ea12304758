"""What the command says and writes of outliers, and the options that overrule them."""

import re

import numpy as np
import pandas as pd
import pytest

BAD_ROWS = [11, 12, 13, 14, 15, 40]  # From 1, as the command counts.


@pytest.fixture
def truth():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(120, 2)) @ rng.normal(size=(2, 8)) + 0.02 * rng.normal(size=(120, 8)) + 100
    return pd.DataFrame(values, columns=list("abcdefgh"), index=[f"lot-{i}" for i in range(501, 621)])


@pytest.fixture
def frame(truth):
    frame = truth.copy()
    frame.iloc[np.subtract(BAD_ROWS, 1)] += 15 * np.random.default_rng(1).normal(size=(6, 8))
    frame.loc["lot-503", "b"] = 150
    frame.loc["lot-560", "e"] = 7000
    frame.loc["lot-570", "h"] = np.nan
    return frame


@pytest.fixture
def lots(cli, frame):
    """The arguments that analyse the frame."""
    return cli.write(frame.to_csv(index_label="lot")), "--center"


def test_the_summary_names_the_rows_and_the_worst_cells(cli, lots, truth):
    summary = cli.summary(*lots)
    assert "Method auto, centred Rank 2, chosen with high confidence" in summary
    assert '6 of 120 (5%), set aside 11-15 ("lot-511" to "lot-515"); 40 ("lot-540")' in summary
    cells = re.findall(r'row (\d+) \("(\S+)"\), column (\d) \("(.)"\): (\d+) -> (\S+)', summary)
    assert [cell[:5] for cell in cells] == [
        ("60", "lot-560", "6", "e", "7000"),
        ("3", "lot-503", "3", "b", "150"),
    ]
    assert float(cells[0][5]) == pytest.approx(truth.loc["lot-560", "e"], abs=0.1)
    assert "Missing cells 1 of 960 (0.104%) filled in" in summary
    assert 'from row 11 ("lot-511") to row 15 ("lot-515")' in summary


def test_the_summary_says_how_far_off_the_plain_svd_is(cli, lots, frame, truth):
    plain, true = (np.linalg.svd(x - x.mean(), compute_uv=False)[:2] for x in (frame.fillna(truth), truth))
    np.testing.assert_allclose(cli.json(*lots)["singular_values_plain"], plain, rtol=1e-3)
    times = re.search(r"up to (\S+) times too large", cli.summary(*lots))[1]
    assert float(times) == pytest.approx(max(plain / true), rel=0.03)


def test_the_summary_of_clean_data_is_brief(cli, truth):
    summary = cli.summary(cli.write(truth.to_csv()), "--center")
    assert "Outlier rows none Outlier cells none Stopped" in summary
    assert not re.search("Adjusted|Plain|Missing|Note", summary)


def test_json_counts_from_one(cli, frame):
    frame.iloc[99] = frame["c"] = np.nan
    report = cli.json(cli.write(frame.to_csv()), "--center")
    assert (report["outlier_rows"], report["outlier_cell_count"], report["filled_cell_count"]) == (
        BAD_ROWS,
        2,
        1,
    )
    assert report["rank_choice"] == {"lowest": 2, "highest": 2, "confidence": "high"}
    np.testing.assert_allclose(report["explained_variance"], np.square(report["singular_values"]) / 112)
    assert {note["code"]: (note["rows"], note["columns"]) for note in report["notes"]} == {
        "outlier_run": ([11, 15], []),
        "empty_rows": ([100], []),
        "empty_columns": ([], [4]),
    }


def test_the_files_rebuild_the_cleaned_matrix(cli, lots, frame):
    report = cli.json(*lots, "-o", "out")
    rows, repairs = cli.output("rows.csv").set_index("lot"), cli.output("repairs.csv")
    assert repairs[["row", "lot", "column", "original"]].to_numpy().tolist() == [
        [3, "lot-503", "b", "150"],
        [60, "lot-560", "e", "7000"],
        [70, "lot-570", "h", ""],
    ]
    for repair in repairs.itertuples():
        frame.loc[repair.lot, repair.column] = repair.replacement
    kept = frame[rows.outlier == 0]
    expected = np.linalg.svd(kept - kept.mean(), compute_uv=False)[:2]
    np.testing.assert_allclose(cli.output("s.csv").s, expected, rtol=1e-10)
    beyond = rows.orthogonal_distance > report["orthogonal_cutoff"] * (1 + 1e-12)
    assert list(np.flatnonzero(beyond) + 1) == BAD_ROWS
    columns = cli.output("columns.csv").set_index("column")
    assert (columns.missing["h"], columns.flagged["e"]) == pytest.approx((1 / 120, 1 / 120))
    np.testing.assert_allclose(columns.noise, 0.02, rtol=0.3)


@pytest.mark.parametrize(
    ("lists", "still_bad"),
    [
        (["11-14,40"], [15]),
        (["lot-540", "12"], [11, 13, 14, 15]),
        (["lot-512-lot-515, 11"], [40]),
    ],
)
def test_rows_are_trusted_by_number_label_or_range(cli, lots, lists, still_bad):
    assert cli.json(*(f"--trust-rows={rows}" for rows in lists), *lots)["outlier_rows"] == still_bad


def test_a_label_may_hold_a_comma_repeat_or_be_a_large_number(cli, frame):
    cli.write(frame.rename({"lot-511": "Korea, Rep.", "lot-513": "Korea, Rep.", "lot-540": "1918"}).to_csv())
    report = cli.json("data.csv", "--trust-rows", "Korea, Rep.", "--trust-rows", 1918)
    assert report["outlier_rows"] == [12, 14, 15]


@pytest.mark.parametrize("columns", ["e", "6", "a,d-f"])
def test_columns_are_trusted_by_name_or_by_number_in_the_file(cli, lots, columns):
    cli.run("svd", *lots, "--trust-columns", columns, "-o", "out")
    assert list(cli.output("repairs.csv").column) == ["b", "h"]


def test_a_limit_on_the_rows_is_kept_and_noted(cli, lots):
    summary = cli.summary(*lots, "--max-outlier-fraction", 0.025)
    assert "Outlier rows 3 of 120" in summary
    assert "See --max-outlier-fraction." in summary


def test_no_repair_lists_the_cells_and_keeps_them(cli, lots):
    assert '("e"): 7000, kept' in cli.summary(*lots, "--no-repair", "-o", "out")
    assert list(cli.output("outlier_cells.csv").original) == [150, 7000]
    assert list(cli.output("repairs.csv").lot) == ["lot-570"]


def test_log(cli, truth):
    report = cli.json(cli.save(truth), "-k", 3, "--log", "--log-offset", -50)
    expected = np.linalg.svd(np.log(truth - 50), compute_uv=False)[:3]
    np.testing.assert_allclose(report["singular_values"], expected, rtol=1e-9)
    assert report["log_offset"] == -50
    assert 'row 2 (line 3), column 1 ("a") is 0, but the log' in cli.error(
        cli.write("a,b\n1,2\n0,5\n"), "--log"
    )


def test_a_complex_cell_is_shown_whole(cli, truth):
    values = truth.to_numpy() * (1 + 1j)
    values[4, 2] = 900 - 20j
    assert re.search(r"row 5, column 3: 900-20j -> [\d.]+\+[\d.]+j", cli.summary(cli.save(values)))
