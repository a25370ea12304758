"""A few corrupt rows inflate the ordinary singular values. The robust ones stay near the truth."""

import robsvd

data = robsvd.datasets.contaminated(rows=1000, cols=20, rank=4, osr_db=5)
print("true", *data.s.round(2), sep="\t")

for method in ("plain", "l1-csvd"):
    U, s, Vt = robsvd.svd(data.X, rank=4, method=method)
    print(method, *s.round(2), sep="\t")

# The default method chooses the rank, and says what was bad.
result = robsvd.svd(data.X)
print("auto", *result.s_adjusted.round(2), sep="\t")
print(f"\n{result.outlier_rows.sum()} rows were set aside, and {data.outlier_rows.sum()} were corrupt.")
