"""Text tables as people save them."""

import io

import numpy as np
import pandas as pd
import pytest

VALUES = [[1.5, -20, 1234.5], [4, 0.25, 6], [7, 8, 9000]]
BODY = "1.5,-20,1234.5\n4,0.25,6\n7,8,9000\n"
CLEAN = "a,b,c\n" + BODY

SAME_TABLE = {
    "clean": CLEAN,
    "no header": BODY,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "aligned with spaces": "  a    b      c\n1.5  -20 1234.5 \n  4 0.25      6\n  7    8   9000\n",
    "spaces after commas": CLEAN.replace(",", ", "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas, no header": BODY.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": BODY.replace(",", " ").replace(".", ","),
    "quoted decimal commas": 'a,b,c\n"1,5",-20,"1234,5"\n4,"0,25",6\n7,8,9000\n',
    "thousands commas": 'a,b,c\n1.5,-20,"1,234.5"\n4,0.25,6\n7,8,"9,000"\n',
    "thousands points": "a;b;c\n1,5;-20;1.234,5\n4;0,25;6\n7;8;9.000\n",
    "thousands spaces": "a;b;c\n1,5;-20;1\u00a0234,5\n4;0,25;6\n7;8;9 000\n",
    "typed numbers": "a,b,c\n+1.5,\u221220,$1234.50\n4.,25%,6 €\n7e0,.8E+1,9000\n",
    "brackets": CLEAN.replace("-20", "(20)"),
    "trailing minus": CLEAN.replace("-20", "20-"),
    "all quoted": '"a","b","c"\n"1.5","-20","1234.5"\n"4","0.25","6"\n"7","8","9000"\n',
    "byte-order mark": "\ufeff" + BODY,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "blank rows": "\n" + CLEAN.replace("\n", "\n  \n,,\n"),
    "trailing empty columns": CLEAN.replace("\n", ",,\n"),
    "trailing comma in the data only": "a,b,c\n" + BODY.replace("\n", ",\n"),
    "titles": "Results for 2024\nExported by Ann, in May\n\n" + CLEAN,
    "padded titles": "Results,,\nRows,3,\n,,\n" + CLEAN,
    "title and no header": "Results\n" + BODY,
    "comments": "# 3 rows\n# a b c\n" + BODY.replace(",", " "),
    "Excel's separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "group names": "Size,,Price\n" + CLEAN,
    "totals": "n,a,b,c\nx,1.5,-20,1234.5\ny,4,0.25,6\nz,7,8,9000\nTotal,12.5,-11.75,10240.5\n\n",
    "labels and no header": "Run 1,1.5,-20,1234.5\nRun 2,4,0.25,6\nRun 3,7,8,9000\n",
    "stray quotes": 'n,a,b,c\n"x,1.5,-20,1234.5\n"y,4,0.25,6\n5" z,7,8,9000\n',
    "R's write.table": '"a" "b" "c"\n"1" 1.5 -20 1234.5\n"2" 4 0.25 6\n"3" 7 8 9000\n',
    "header of years": "country,2019,2020,2022\nx,1.5,-20,1234.5\ny,4,0.25,6\nz,7,8,9000\n",
}


@pytest.mark.parametrize("text", SAME_TABLE.values(), ids=SAME_TABLE)
def test_every_spelling_gives_the_same_matrix(cli, text):
    cli.assert_reads(VALUES, cli.write(text))


REFUSED = {
    "": "the file is empty",
    " \n\n": "the file is empty",
    "a,b,c\n": "no data rows below line 1",
    "a,b\nx,y\n": 'no column of numbers is left to analyse: line 2, column 1 ("a") holds "x"',
    CLEAN + "1,2\n": "line 5 has 2 fields, but the table has 3 columns",
    CLEAN + "1,2,3,4\n": "line 5 has 4 fields, but the table has 3 columns",
    "1,2\n" + BODY: "line 1 has 2 fields",
    "a,b\n" + BODY: "line 1 has 2 fields",
    "a,b,c,d\n" + BODY: "line 1 has 4 fields",
    CLEAN.replace("0.25", "oops"): 'line 3, column 2 ("b"): "oops" is not a number',
    CLEAN.replace("0.25", "0.25x"): 'line 3, column 2 ("b"): "0.25x" is not a number',
    BODY.replace("-20", "oops"): 'line 1, column 2: "oops" is not a number',
    "a,b\n1,2\n3,oops\n": 'line 3, column 2 ("b")',
    'n,a\r\n"two\r\nlines",1\r\n\r\nx,2\r\ny,oops\r\n': "line 6, column 2",
    "a;b\n1,5;2.5\n3,5;4.5\n5,5;6\n": '"2.5" is not a number. Its decimal mark differs',
}


@pytest.mark.parametrize(("text", "message"), REFUSED.items())
def test_bad_tables_are_refused_with_the_place(cli, text, message):
    assert message in cli.error(cli.write(text))


@pytest.mark.parametrize(
    ("text", "option", "expected"),
    [
        ("a;b\n1,234;5\n6;7\n", "--decimal comma", [[1.234, 5], [6, 7]]),
        ("a;b\n1,234;5\n6;7\n", "--decimal point", [[1234, 5], [6, 7]]),
        ("a;b\n1.234;5\n6;7\n", "--decimal comma", [[1234, 5], [6, 7]]),
        ("x\n1,5\n2,7\n", "--delimiter semicolon", [[1.5], [2.7]]),
        ("x\n1,5\n2,7\n", "--delimiter comma", [[1, 5], [2, 7]]),
        ("y,17,4\n" + BODY, "--header", VALUES),
        ("a,b,c\nm,kg,s\n" + BODY, "--skip-lines 2", VALUES),
        ("a,code\n1,20\n5,x9\n3,7\n", "--as-labels 2", [[1], [5], [3]]),
    ],
)
def test_an_ambiguous_table_names_the_option_that_settles_it(cli, text, option, expected):
    assert option in cli.error(cli.write(text))
    cli.assert_reads(expected, "data.csv", *option.split())


@pytest.mark.parametrize(
    "rows", [[[7]], [[1, 2, 3]], [[1], [2], [3], [4]], [[1, 2, 3], [4, 7, 5]], [[100, 200], [300, 400]]]
)
@pytest.mark.parametrize("delimiter", ", ")
def test_small_typed_matrices_are_all_data(cli, rows, delimiter):
    cli.assert_reads(rows, cli.write("\n".join(delimiter.join(map(str, row)) for row in rows)))


@pytest.mark.parametrize("index", [True, False])
@pytest.mark.parametrize("columns", [None, list("abcde")])
def test_what_pandas_writes(cli, matrix, index, columns):
    cli.assert_reads(matrix, cli.write(pd.DataFrame(matrix, columns=columns).to_csv(index=index)))


def test_a_header_of_wavelengths(cli, matrix):
    frame = pd.DataFrame(matrix, columns=np.linspace(400, 410, 5))
    cli.assert_reads(matrix, cli.write(frame.to_csv()))
    assert "use --header" in cli.run("svd", cli.write(frame.to_csv(index=False)), "-k", 1)[1]
    cli.assert_reads(matrix, "data.csv", "--header")


def test_no_header_keeps_a_first_row_of_years(cli):
    assert "--no-header" in cli.run("svd", cli.write("2001,2002\n1,5\n3,4\n"), "-k", 1)[1]
    cli.assert_reads([[2001, 2002], [1, 5], [3, 4]], "data.csv", "--no-header")


@pytest.mark.parametrize(
    ("name", "values"),
    [("n", np.arange(30) + 1), ("sampleID", np.arange(30) * 7 % 31), ("Date", 45000.5 + np.arange(30))],
)
def test_an_id_column_becomes_labels_and_says_so(cli, matrix, name, values):
    frame = pd.DataFrame(matrix, columns=list("abcde"))
    frame.insert(0, name, values)
    report = cli.assert_reads(matrix, cli.write(frame.to_csv(index=False)))
    assert "--as-data 1" in report["input"]["warnings"][0]
    assert list(cli.output("U.csv")[name]) == list(values)
    cli.assert_reads(frame, "data.csv", "--as-data", name)


def test_row_numbers_without_a_header_are_pointed_out(cli, matrix):
    cli.write(pd.DataFrame(matrix).to_csv(header=False))
    assert "--as-labels 1" in cli.run("svd", "data.csv", "-k", 1)[1]
    cli.assert_reads(matrix, "data.csv", "--as-labels", "1")


@pytest.mark.parametrize("cell", ["", "NA", "n/a", "NaN", "#N/A", "null", "?", ".", "***", '""', "-Inf"])
def test_missing_and_infinite_cells_reach_the_method(cli, cell):
    cli.write(f"Title\nname,a,b\nx,1,2\n\ny,3,{cell}\nz,5,7\n")
    problem = "infinite" if cell == "-Inf" else "missing"
    message = cli.error("data.csv", "--method", "plain", "-k", 1)
    assert f'data.csv: row 2 (line 5, "y"), column 3 ("b") is {problem}' in message


def test_the_rows_beyond_the_sample_count(cli):
    text = "a;b\n" + "1;2\n" * 5000
    cli.assert_reads([[1, 2]] * 5000 + [[1.5, 2]], cli.write(text + "1,5;2\n"))
    assert 'line 5002, column 2 ("b")' in cli.error(cli.write(text + "1;oops\n"))


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("label", ["x", '"x\n9,9,9\n9"'])
def test_a_file_of_many_chunks(cli, label, line_end, threads):
    values = np.random.default_rng(2).integers(1000, size=(60_000, 2))
    text = "name,a,b\n" + "".join(f"{label},{a},{b}\n" for a, b in values)
    cli.assert_reads(values, cli.write(text.replace("\n", line_end)), "--threads", threads)
    last_line = text.count("\n") + 1
    for bad_row in ("x,1", "x,1,oops"):
        cli.write((text + bad_row).replace("\n", line_end))
        assert f"line {last_line}" in cli.error("data.csv", "--threads", threads)


def test_a_wide_table(cli):
    wide = np.random.default_rng(1).normal(size=(6, 5000))
    text = io.StringIO()
    np.savetxt(text, wide)
    cli.assert_reads(wide, "-", input=text.getvalue().encode())


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-16"])
def test_other_encodings_are_named_not_guessed(cli, encoding):
    cli.write(CLEAN.replace("a,", "größe,").encode(encoding))
    assert "line 1 is not UTF-8 text. Name the file's encoding with --encoding" in cli.error("data.csv")
    cli.assert_reads(VALUES, "data.csv", "--encoding", encoding)
    assert cli.output("Vt.csv").columns[1] == "größe"
