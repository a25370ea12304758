"""Published tables, read as pandas reads them when it is told how."""

import pandas as pd
import pytest


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("tables/bus.csv", {}),
        ("tables/glass.csv", {}),
        ("tables/hbk.csv", {}),
        ("tables/octane.csv", {}),
        ("tables/vowel.csv", {}),
        ("tables/mortality.csv", {"index_col": 0}),
        ("positions/eurodist.csv", {"index_col": 0}),
        ("formats/messy_csv/AirQualityUCI.csv", {"sep": ";", "decimal": ",", "usecols": range(2, 15)}),
    ],
)
def test_complete_tables(cli, public_data, name, how):
    expected = pd.read_csv(public_data / name, **how).dropna(how="all")
    cli.assert_reads(expected, public_data / name)
    assert list(cli.output("Vt.csv").columns[1:]) == list(expected.columns)


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("tables/topgear.csv", {}),
        ("tables/topgear_numeric.csv", {}),
        ("formats/messy_csv/GLB.Ts+dSST.csv", {"skiprows": 1, "na_values": "***"}),
        ("formats/messy_csv/worldbank_fertility.csv", {"skiprows": 4}),
        ("formats/messy_csv/worldbank_gdp.csv", {"skiprows": 4}),
    ],
)
def test_tables_with_gaps_name_the_first(cli, public_data, name, how):
    numbers = pd.read_csv(public_data / name, **how).select_dtypes("number")
    rows, columns = numbers.isna().to_numpy().nonzero()
    message = cli.error(public_data / name, "--method", "plain", "-k", 1)
    assert f"row {rows[0] + 1} (" in message
    assert f'("{numbers.columns[columns[0]]}") is missing' in message


@pytest.mark.parametrize(
    ("name", "rows"),
    [("hbk.csv", "14 of 75 (18.7%), set aside 1-14 "), ("octane.csv", "aside 25-26; 36-39 ")],
)
def test_the_summary_lists_the_known_outliers(cli, public_data, name, rows):
    assert rows in cli.summary(public_data / "tables" / name, "-k", 2, "--center")


def test_a_repeated_first_label_is_joined_by_the_second(cli, public_data):
    arguments = public_data / "tables/topgear.csv", "-k", 2, "--center", "--scale"
    assert '42 ("BMW i3")' in cli.summary(*arguments)
    assert "BMW i3" not in cli.summary(*arguments, "--trust-rows", "BMW i3")


def test_l1_csvd_on_the_glass_spectra(cli, public_data):
    report = cli.json(public_data / "tables/glass.csv", "-k", 4, "--method", "l1-csvd")
    values = report["singular_values"]
    assert (report["shape"], len(values)) == ([180, 750], 4)
    assert values == sorted(values, reverse=True)
    assert values[-1] > 0
