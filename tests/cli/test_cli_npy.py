"""NumPy's .npy files."""

import io

import numpy as np
import pytest


def npy_bytes(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, array, version=version)
    return file.getvalue()


def with_header(header, data=b""):
    return b"\x93NUMPY\x01\x00" + len(header).to_bytes(2, "little") + header.encode() + data


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("byte_order", "<>")
@pytest.mark.parametrize("code", "?bhiqBHIQefdgFDG")
def test_every_numeric_type(cli, matrix, code, byte_order, order):
    dtype = np.dtype(code).newbyteorder(byte_order)
    values = {"b": matrix > 0, "u": abs(matrix) * 50, "c": matrix + 1j * matrix[::-1]}
    array = values.get(dtype.kind, matrix * 30).astype(dtype, order=order)
    report = cli.assert_reads(array, cli.save(array), tolerance=1e-5 if code in "fF" else 1e-12)
    stayed_single = all(float(np.float32(s)) == s for s in report["singular_values"])
    assert stayed_single == (code in "fF")


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_every_version_from_standard_input(cli, matrix, version):
    cli.assert_reads(matrix, "-", input=npy_bytes(matrix, version))


def test_a_vector_is_one_column(cli, matrix):
    cli.assert_reads(matrix[:, :1], cli.save(matrix[:, 0]))


def test_unaligned_data(cli, matrix):
    header = "{'descr':'<f8','fortran_order':False,'shape':(30L,5L)}\n"
    cli.assert_reads(matrix, cli.write(with_header(header, matrix.tobytes())))


def test_a_bad_cell_is_placed_counting_from_one(cli, matrix):
    matrix[3, 1] = np.nan
    assert "row 4, column 2 is missing" in cli.error(cli.save(matrix), "--method", "plain", "-k", 1)


def with_shape(shape):
    return with_header(f"{{'descr': '<f8', 'fortran_order': False, 'shape': {shape}}}", bytes(64))


REFUSED = {
    "3-D, of shape (2, 3, 4)": npy_bytes(np.ones((2, 3, 4))),
    "0-D": npy_bytes(np.array(1.0)),
    "the array is empty": npy_bytes(np.ones((0, 3))),
    "Python objects": npy_bytes(np.array([1, None])),
    '"<U1", not numbers': npy_bytes(np.array(["a"])),
    "structured": npy_bytes(np.zeros(3, dtype=[("a", "f8"), ("b", "f8")])),
    "promises 4 x 3 values, but it holds 11": npy_bytes(np.ones((4, 3)))[:-1],
    "ends inside its .npy header": npy_bytes(np.ones((4, 3)))[:40],
    "truncated": with_shape((2**62, 2**62)),
    "no valid 'shape'": with_shape((10**30, -1)),
    "no valid 'descr'": with_header("{}"),
    "version is 9": b"\x93NUMPY\x09\x00",
    "zip archive": b"PK\x03\x04",
}


@pytest.mark.parametrize(("message", "content"), REFUSED.items(), ids=REFUSED)
def test_refusals(cli, message, content):
    assert message in cli.error(cli.write(content, "data.npy"))
