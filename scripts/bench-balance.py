#!/usr/bin/env python3
"""Sets the search of balance_welds beside Google OR-Tools' routing solver, on the same costs.

Needs Linux, Go, and: pip install ortools
Fails if our busiest robot is slower on average, or 2% slower anywhere, or if we take over a second.
Both sides are timed by the processor, so other load takes nothing from either.
"""
import argparse
import hashlib
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from ortools.constraint_solver import pywrapcp
from ortools.constraint_solver import routing_enums_pb2 as enums

ROOT = Path(__file__).resolve().parent.parent
SIZES = [(2, 40), (4, 40), (8, 40), (3, 60), (6, 80), (2, 100), (4, 120), (8, 160), (3, 200), (5, 240), (7, 300), (2, 400), (4, 400), (8, 400)]
THEIR_SECONDS, OUR_SECONDS, MOST_BEHIND = 10, 1, 2
# The weights beside that of travel, which is 1. Heavier ones leave guided local search stuck sooner.
SPAN_COST, OVERRUN_COST = 10, 3

Routes = list[list[int]]


@dataclass
class Station:
    """The stops are the welds and then the robots' homes. Times are milliseconds."""

    weld: int
    travel: list[list[int]]
    allowed: list[list[int]]
    bound: int
    routes: Routes

    def judge(self, routes: Routes) -> tuple[int, int]:
        """Checks routes, and gives the busiest robot's time and the total travel."""
        welds = len(self.allowed)
        assert sorted(weld for route in routes for weld in route) == list(range(welds))
        times = []
        for robot, route in enumerate(routes):
            assert all(robot in self.allowed[weld] for weld in route)
            stops = [welds + robot, *route, welds + robot]
            times.append(self.weld * len(route) + sum(self.travel[a][b] for a, b in zip(stops, stops[1:])))
        return max(times), sum(times) - self.weld * welds


def ours(binary: Path, seed: int, robots: int, welds: int) -> tuple[Station, float]:
    """Gives a station with our routes, and the processor's seconds for the whole process."""
    file, before = binary.with_name("station.json"), resource.getrusage(resource.RUSAGE_CHILDREN)
    flags = ["-test.run=^$", "-test.bench=Station", "-test.benchtime=1x", f"-station={seed},{robots},{welds}", f"-station-file={file}"]
    subprocess.run([binary, *flags], check=True, stdout=subprocess.DEVNULL, env={**os.environ, "GOMAXPROCS": "1"})
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Station(**json.loads(file.read_text())), after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def theirs(station: Station) -> Routes:
    welds, robots = len(station.allowed), len(station.routes)
    homes = list(range(welds, welds + robots))
    manager = pywrapcp.RoutingIndexManager(welds + robots, robots, homes, homes)
    model = pywrapcp.RoutingModel(manager)
    # Matrices, unlike callbacks, keep Python out of the search.
    model.SetArcCostEvaluatorOfAllVehicles(model.RegisterTransitMatrix(station.travel))
    steps = [[travel + station.weld * (to < welds) for to, travel in enumerate(row)] for row in station.travel]
    model.AddDimension(model.RegisterTransitMatrix(steps), 0, sum(map(max, steps)), True, "time")
    clock = model.GetDimensionOrDie("time")
    clock.SetGlobalSpanCostCoefficient(SPAN_COST)
    # The span alone rewards nothing while two robots tie. This presses on each that is above our bound.
    for robot in range(robots):
        clock.SetCumulVarSoftUpperBound(model.End(robot), station.bound, OVERRUN_COST)
    for weld, allowed in enumerate(station.allowed):
        model.VehicleVar(manager.NodeToIndex(weld)).SetValues(allowed)

    parameters = pywrapcp.DefaultRoutingSearchParameters()
    parameters.first_solution_strategy = enums.FirstSolutionStrategy.PARALLEL_CHEAPEST_INSERTION
    parameters.local_search_metaheuristic = enums.LocalSearchMetaheuristic.GUIDED_LOCAL_SEARCH
    parameters.time_limit.seconds = 100 * THEIR_SECONDS  # by the wall; the deadline comes first
    deadline = time.process_time() + THEIR_SECONDS
    model.AddAtSolutionCallback(lambda: model.CancelSearch() if time.process_time() > deadline else None)
    solution = model.SolveWithParameters(parameters)

    routes: Routes = [[] for _ in range(robots)]
    for robot, route in enumerate(routes):
        index = solution.Value(model.NextVar(model.Start(robot)))
        while not model.IsEnd(index):
            route.append(manager.IndexToNode(index))
            index = solution.Value(model.NextVar(index))
    return routes


def remembered(station: Station, folder: Path) -> Routes:
    costs = json.dumps([station.weld, station.travel, station.allowed])
    file = folder / f"{hashlib.sha256(costs.encode()).hexdigest()[:16]}.json"
    if not file.exists():
        folder.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(theirs(station)))
    return json.loads(file.read_text())


def compare(seed: int, folder: Path, answers: Path) -> bool:
    binary = folder / "routing.test"
    subprocess.run(["go", "test", "-c", "-o", binary, "./ps/plan/routing"], cwd=ROOT, check=True)
    print(f"Seed {seed}. The busiest robot and the total travel are in seconds.")
    print("robots welds    bound     ours OR-Tools  against | travel: ours OR-Tools | our search")
    behind, seconds = [], []
    for robots, welds in SIZES:
        station, took = ours(binary, seed, robots, welds)
        (busiest, travel), (their_busiest, their_travel) = station.judge(station.routes), station.judge(remembered(station, answers))
        behind.append(100 * (busiest / their_busiest - 1))
        seconds.append(took)
        times = "".join(f"{millis / 1000:9.2f}" for millis in (station.bound, busiest, their_busiest))
        print(f"{robots:6}{welds:6}{times}{behind[-1]:+8.2f}% |{travel / 1000:13.2f}{their_travel / 1000:9.2f} |{took:9.2f} s", flush=True)
    print(f"Against OR-Tools: {statistics.mean(behind):+.2f}% on average, {max(behind):+.2f}% at worst. Our longest search: {max(seconds):.2f} s.")
    return statistics.mean(behind) <= 0 and max(behind) <= MOST_BEHIND and max(seconds) <= OUR_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("seed", type=int, nargs="?", default=1)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep OR-Tools' answers here, and use them again")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(0 if compare(arguments.seed, Path(folder), arguments.keep or Path(folder)) else 1)


if __name__ == "__main__":
    main()
