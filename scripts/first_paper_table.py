"""Print the profile method's accuracy by modality: first_paper_table.py SUITE"""

import sys
from pathlib import Path

from problems import read_suite

import aatui

for problem in sorted(read_suite(Path(sys.argv[1])), key=lambda problem: not problem.closed):
    model = aatui.train(problem.known, aatui.Settings("profile", problem.closed))
    results = model.attribute(problem.questioned)
    answers = [[result.ranking.votes[name] for result in results] for name in model.modalities]
    truth = [document.author for document in problem.questioned]
    shares = [
        f"{100 * sum(a == b for a, b in zip(column, truth, strict=True)) / len(truth):.1f}"
        for column in [*answers, [result.author for result in results]]
    ]
    print(f"| {problem.name} ({len(truth)}) |", " | ".join(shares), "|")
