"""A scikit-learn Gaussian process beside `reqlens evaluate`, each on one core.

    REQLENS_DATA=DIR REQLENS_BIN=target/release/reqlens python benches/peer.py [SET ...]

Both get the same columns and the same scheme of folds. The seconds are wall time. Those of reqlens
cover its whole process, with reading the table, two baselines and every metric; those of the peer
cover fitting and predicting only.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import time
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, DotProduct, WhiteKernel
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, RepeatedKFold
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

Floats = NDArray[np.float64]
Rows = NDArray[np.intp]

RATINGS = {
    word: str(rank)
    for scale in ("vl l n h vh xh", "very_low low nominal high very_high extra_high")
    for rank, word in enumerate(scale.split(), start=1)
}


@dataclass
class Benchmark:
    """One entry of `sets.json`."""

    name: str
    file: str
    effort: str
    size: str
    inputs: list[str]
    categorical: list[str]
    cv: str


class Result(NamedTuple):
    sa: float
    seconds: float


def read_table(path: Path) -> pd.DataFrame:
    if path.suffix == ".csv":
        return pd.read_csv(path, dtype=str)
    lines = [line.partition("%")[0].strip() for line in path.read_text("utf-8-sig").splitlines()]
    declared = [line for line in lines if line.lower().startswith(("@attribute", "@class"))]
    names = [line.replace("'", " ").split()[1] for line in declared]
    rows = [line.replace(",", " ").split() for line in lines if line and line[0] != "@"]
    return pd.DataFrame(rows, columns=names)


def logarithms(cells: pd.Series) -> pd.Series:
    """Rating words count by their rank, and a negative or unreadable cell is missing."""
    numbers = pd.to_numeric(cells.str.lower().replace(RATINGS), errors="coerce")
    numbers = numbers.where(numbers >= 0)
    return np.log(numbers if numbers.min() > 0 else numbers + 1)


def predict(numbers: Floats, labels: Floats, effort: Floats, train: Rows, test: Rows) -> Floats:
    """The process learns what a line through log size, the first of the numbers, leaves over."""
    filled = np.where(np.isnan(numbers), np.nanmedian(numbers[train], axis=0), numbers)
    inputs = np.hstack([StandardScaler().fit(filled[train]).transform(filled), labels])
    size, target = inputs[:, :1], np.log(effort[train])
    line = LinearRegression().fit(size[train], target).predict(size)
    linear = ConstantKernel(0.01, (1e-5, 1)) * DotProduct(0, "fixed")
    smooth = ConstantKernel(0.1, (1e-5, 10)) * RBF(inputs.shape[1] ** 0.5, (1, 100))
    process = GaussianProcessRegressor(linear + smooth + WhiteKernel(0.2, (1e-3, 10)))
    process.fit(inputs[train], target - line[train])
    return np.exp(line[test] + process.predict(inputs[test]))


def run_peer(benchmark: Benchmark, folder: Path) -> Result:
    table = read_table(folder / benchmark.file)
    amounts = [name for name in benchmark.inputs if name not in benchmark.categorical]
    numbers = table[[benchmark.size, *amounts]].apply(logarithms).to_numpy(float)
    indicators = [pd.get_dummies(table[name]).to_numpy(float) for name in benchmark.categorical]
    labels = np.hstack([np.empty((len(table), 0)), *indicators])
    effort = table[benchmark.effort].to_numpy(float)
    if benchmark.cv == "loo":
        scheme = LeaveOneOut()
    else:
        folds, repeats = map(int, benchmark.cv.split("x"))
        scheme = RepeatedKFold(n_splits=folds, n_repeats=repeats, random_state=0)
    start = time.perf_counter()
    errors = [
        predict(numbers, labels, effort, train, test) - effort[test]
        for train, test in scheme.split(effort)
    ]
    seconds = time.perf_counter() - start
    guessing = np.abs(np.subtract.outer(effort, effort))[np.triu_indices(len(effort), 1)].mean()
    return Result(100 * (1 - np.abs(np.concatenate(errors)).mean() / guessing), seconds)


def run_reqlens(benchmark: Benchmark, folder: Path) -> Result:
    command = [
        os.environ["REQLENS_BIN"],
        "evaluate",
        str(folder / benchmark.file),
        f"--effort={benchmark.effort}",
        f"--size={benchmark.size}",
        f"--inputs={','.join(benchmark.inputs)}",
        f"--categorical={','.join(benchmark.categorical)}",
        f"--cv={benchmark.cv}",
        "--format=json",
    ]
    environment = os.environ | {"RAYON_NUM_THREADS": "1"}
    start = time.perf_counter()
    run = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True)
    seconds = time.perf_counter() - start
    return Result(json.loads(run.stdout)["models"][0]["sa"], seconds)


def show(name: str, results: list[Result]) -> None:
    figures = "".join(f"{result.sa:12.1f}{result.seconds:9.2f}" for result in results)
    print(f"{name:16}{figures}", flush=True)


def main(names: list[str]) -> None:
    if not {"REQLENS_DATA", "REQLENS_BIN"} <= os.environ.keys():
        sys.exit("set REQLENS_DATA and REQLENS_BIN")
    folder = Path(os.environ["REQLENS_DATA"]) / "effort"
    listed = json.loads((folder / "sets.json").read_text("utf-8"))
    benchmarks = {entry["name"]: Benchmark(**entry) for entry in listed}
    if not set(names) <= benchmarks.keys():
        sys.exit(f"the sets are {', '.join(benchmarks)}")
    warnings.simplefilter("ignore", ConvergenceWarning)
    print(f"{'Set':16}{'reqlens SA':>12}{'Seconds':>9}{'Peer SA':>12}{'Seconds':>9}")
    rows: list[list[Result]] = []
    for name in names or benchmarks:
        with threadpool_limits(limits=1):
            rows.append([run(benchmarks[name], folder) for run in (run_reqlens, run_peer)])
        show(name, rows[-1])
    own, peer = (
        Result(sum(each.sa for each in side) / len(side), sum(each.seconds for each in side))
        for side in zip(*rows, strict=True)
    )
    show("Mean SA, total", [own, peer])
    print(f"The peer takes {peer.seconds / own.seconds:.1f} times as long.")


if __name__ == "__main__":
    main(sys.argv[1:])
