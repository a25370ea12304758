"""Usage: tidy.py BUILD_DIR FILE...

Runs clang-tidy on the files, many at once. It spends nearly all its time walking Eigen and the standard
library, so files with the same flags are merged into one translation unit, which pays that price once.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BATCH_SIZE = 12
# The output, the input, and what only GCC understands: its precompiled headers and one of its options.
NOT_FOR_CLANG = r" -o \S+ -c .*| -Winvalid-pch -include \S+| -fcx-limited-range"

Batch = tuple[str, list[Path]]


def batches(build: Path, files: list[Path]) -> list[Batch]:
    entries = json.loads((build / "compile_commands.json").read_text())
    commands = {
        Path(entry["file"]).resolve(): re.sub(NOT_FOR_CLANG, "", entry["command"]) for entry in entries
    }
    # For a file that this build does not compile.
    core_command = next(
        command for file, command in commands.items() if file.is_relative_to(Path("src").resolve())
    )
    groups = defaultdict(list)
    for file in sorted(files):
        includes_itself = "foreach_target.h" in file.read_text()
        groups[commands.get(file, core_command), file if includes_itself else None].append(file)
    return [
        (command, group[first : first + BATCH_SIZE])
        for (command, _), group in groups.items()
        for first in range(0, len(group), BATCH_SIZE)
    ]


def findings(batch: Batch) -> str:
    command, files = batch
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as merged:
        merged.writelines(f'#include "{file}"  // NOLINT(bugprone-suspicious-include)\n' for file in files)
        merged.flush()
        tidy = [
            "clang-tidy",
            "--quiet",
            "--config-file=.clang-tidy",
            merged.name,
            "--",
            *shlex.split(command)[1:],
        ]
        done = subprocess.run(tidy, capture_output=True, text=True, check=False)
    if len(files) > 1 and "[clang-diagnostic-error]" in done.stdout:
        # Two files may use the same private name.
        half = len(files) // 2
        return findings((command, files[:half])) + findings((command, files[half:]))
    return "" if done.returncode == 0 else done.stdout or done.stderr or f"clang-tidy failed on {files}\n"


def main() -> None:
    build, *files = (Path(argument).resolve() for argument in sys.argv[1:])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        report = "".join(pool.map(findings, batches(build, files)))
    if report:
        sys.exit(report)
    print(f"clang-tidy: {len(files)} files are clean")


if __name__ == "__main__":
    main()
