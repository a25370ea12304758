"""Options, the summary, the JSON and the exit status."""

import os
import re

import numpy as np
import pytest


def test_help_and_version(cli):
    assert "robsvd svd spectra.csv" in cli.run("--help")[0]
    assert re.search(r"--method.*l1-csvd.*plain", cli.run("svd", "--help")[0])
    assert re.fullmatch(r"robsvd \d+\.\d+\.\d+\n", cli.run("--version")[0])
    assert "name a command" in cli.run(status=2)[1]


def test_json_agrees_with_numpy(cli, matrix):
    report = cli.json(cli.save(matrix), "-k", 3, "--method", "plain", "--center")
    expected = np.linalg.svd(matrix - matrix.mean(axis=0), compute_uv=False)[:3]
    np.testing.assert_allclose(report["singular_values"], expected, rtol=1e-10)
    assert report["singular_values_adjusted"] == report["singular_values"]
    assert (report["shape"], report["rank"], report["method"]) == ([30, 5], 3, "plain")
    assert (report["outlier_rows"], report["outlier_cell_count"]) == ([], 0)
    assert (report["converged"], report["stop_reason"]) == (True, "converged")


def test_the_summary_says_what_was_read_and_found(cli):
    cli.write("Prices\nname;a;b\nx;3,5;0\n\ny;0;4\nTotal;3,5;4\n")
    summary, warnings = cli.run("svd", "data.csv", "-k", 2, "--method", "plain")
    assert re.search(r"Read +data.csv: 2 rows x 2 columns\n", summary)
    assert re.search(r"Format +semicolon-separated, decimal commas, header on line 2\n", summary)
    assert re.search(r'Row labels +column 1 \("name"\)', summary)
    assert re.search(r"Left out +line 1, above the table; line 6, a row of totals; 1 blank row", summary)
    assert re.search(r"Singular values +4 +3.5\n", summary)
    assert warnings == ""


def test_running_out_of_iterations_is_a_warning(cli, matrix):
    stdout, stderr = cli.run(
        "svd", cli.save(matrix), "--method", "l1-csvd", "-k", 2, "--max-iterations", 1, "--json"
    )
    assert '"stop_reason": "max_iterations"' in stdout
    assert "warning" in stderr
    assert "--max-iterations" in stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-k 0", "rank is 0"),
        ("-k 3", "rank is 3"),
        ("-k 1.5", '--rank is "1.5"'),
        ("--method best", "l1-csvd"),
        ("--method l1-csvd -k 2 --working-rank 1", "--working-rank is 1"),
        ("--max-outlier-fraction 0.6", "--max-outlier-fraction is 0.6, but it must be from 0 to 0.5"),
        ("--trust-rows 0", """--trust-rows has "0", but takes a row's number from 1 to 2"""),
        ("--trust-rows 1,3", '--trust-rows has "3"'),
        ("--trust-rows 2-1", '--trust-rows has "2-1"'),
        ("--trust-rows 1,", '--trust-rows has ""'),
        ("--trust-columns z", '--trust-columns has "z"'),
        ("--as-labels a --trust-columns a", '--trust-columns has "a"'),
        ("--method plain --trust-rows 1", "--trust-rows is"),
        ("--method plain --no-repair", "--no-repair is"),
        ("--log-offset 1", "--log-offset is 1"),
        ("--seed -1", '--seed is "-1"'),
        ("-k 1 --threads 0", "threads is 0"),
        ("-k 1 --tolerance -1", "tolerance is -1"),
        ("--delimiter ab", '--delimiter is "ab"'),
        ("--decimal x", '--decimal is "x"'),
        ("--encoding klingon", '--encoding is "klingon"'),
        ("--skip-lines 3-1", '--skip-lines has "3-1"'),
        ("--as-labels z", '--as-labels is "z"'),
        ("--header --no-header", "excludes"),
        ("--colour", "--colour"),
    ],
)
def test_bad_usage_exits_with_2(cli, arguments, message):
    assert message in cli.error(cli.write("a,b\n1,2\n3,5\n"), *arguments.split(), status=2)


def test_an_unreadable_input_exits_with_1(cli):
    assert "cannot open absent.csv: No such file" in cli.error("absent.csv")
    assert "Is a directory" in cli.error(".")


def test_a_failed_write_to_stdout_exits_with_1(cli, matrix):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as closed_pipe:
        assert "cannot write to standard output" in cli.error(cli.save(matrix), "-k", 1, stdout=closed_pipe)


@pytest.mark.parametrize(
    ("last", "options", "status"), [("4", [], 0), ("4", ["--json"], 0), ("\x1b[2J", [], 1)]
)
def test_control_characters_never_reach_the_terminal(cli, last, options, status):
    cli.write(f"\x1b[31m\x9bname,a\nx,1\ny,3\nz,{last}\n")
    shown = "".join(cli.run("svd", "data.csv", "-k", 1, *options, status=status))
    assert shown.replace("\n", "").isprintable()
    assert "1b[" in shown
