"""The folder that -o writes."""

import json
import resource

import numpy as np
import pandas as pd


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_files_rebuild_the_input_with_its_names(cli, matrix):
    frame = pd.DataFrame(matrix, columns=list("abcde"), index=[f'car "{i}",\né' for i in range(30)])
    cli.write(frame.to_csv(index_label="name"))
    report = cli.json("data.csv", "--method", "plain", "-k", 5, "--center", "--scale", "-o", "out")

    def read(name, index):
        return cli.output(f"{name}.csv").set_index(index)

    s = read("s", "component").s
    rebuilt = read("U", "name") * s @ read("Vt", "component")
    rebuilt = rebuilt * read("scale", "column").scale + read("center", "column").center
    pd.testing.assert_frame_equal(rebuilt, frame, check_names=False, rtol=0, atol=1e-12)
    exact = np.loadtxt(cli.folder / "out/s.csv", delimiter=",", skiprows=1, usecols=1)
    assert list(exact) == report["singular_values"]
    assert json.loads((cli.folder / "out/summary.json").read_text()) == report


def test_a_result_is_valid_input(cli, matrix):
    cli.run("svd", cli.save(matrix), "-k", 3, "-o", "a/b/")
    np.testing.assert_allclose(cli.json("a/b/U.csv", "-k", 3, "--method", "plain")["singular_values"], 1)


def test_formulas_stay_text(cli):
    cli.run("svd", cli.write("name,=a,-5\n=1+1,1,2\n@x,3,5\n-y,4,9\n"), "--header", "-k", 1, "-o", "out")
    assert list(cli.output("U.csv")["name"]) == ["'=1+1", "'@x", "'-y"]
    assert list(cli.output("Vt.csv").columns) == ["component", "'=a", "-5"]


def test_a_second_run_replaces_results_and_nothing_else(cli, matrix):
    cli.run("svd", cli.save(matrix), "-k", 3, "--center", "-o", ".")
    cli.write("mine", "scale.csv")
    cli.run("svd", "data.npy", "-k", 2, "-o", ".")
    files = contents(cli.folder)
    assert set(files) == {
        ".robsvd-files",
        "data.npy",
        "scale.csv",
        "U.csv",
        "s.csv",
        "Vt.csv",
        "rows.csv",
        "columns.csv",
        "repairs.csv",
        "summary.json",
    }
    assert files["scale.csv"] == b"mine"
    assert json.loads(files["summary.json"])["rank"] == 2


def test_a_file_of_the_users_is_never_replaced(cli, matrix):
    cli.write("mine", "s.csv")
    assert "s.csv, which is not a result of an earlier run" in cli.error(cli.save(matrix), "-k", 1, "-o", ".")
    assert set(contents(cli.folder)) == {"data.npy", "s.csv"}
    assert "cannot create the folder s.csv" in cli.error("data.npy", "-k", 1, "-o", "s.csv")
    assert contents(cli.folder)["s.csv"] == b"mine"


def test_the_input_is_never_replaced(cli, matrix):
    cli.run("svd", cli.save(matrix), "-k", 3, "-o", "out")
    before = contents(cli.folder / "out")
    assert "is the input" in cli.error("out/../out/U.csv", "-k", 1, "-o", "out")
    with (cli.folder / "out/U.csv").open() as redirected:
        assert "is the input" in cli.error("-", "-k", 1, "-o", "out", stdin=redirected)
    assert contents(cli.folder / "out") == before


def test_a_failed_write_leaves_things_as_they_were(cli, matrix):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    cli.run("svd", cli.save(matrix), "-k", 2, "-o", "out")
    before = contents(cli.folder / "out")
    cli.save(np.tile(matrix, 100))  # So wide that U.csv and s.csv fit, and Vt.csv does not.
    assert "cannot write out/Vt.csv" in cli.error(
        "data.npy", "-k", 3, "-o", "out", preexec_fn=limit_file_size
    )
    assert contents(cli.folder / "out") == before
