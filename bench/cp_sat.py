"""Asks OR-Tools CP-SAT for a cycle through all vertices of a graph in DIMACS form."""

import importlib
import sys
from pathlib import Path

cp_model = importlib.import_module("ortools.sat.python.cp_model")
model = cp_model.CpModel()
edges = [line.split()[1:] for line in Path(sys.argv[1]).read_text().splitlines()[1:]]
arcs = [(int(a), int(b)) for edge in edges for a, b in (edge, edge[::-1])]
model.AddCircuit([(a, b, model.NewBoolVar("")) for a, b in arcs])
sys.exit(cp_model.CpSolver().Solve(model) != cp_model.OPTIMAL)
