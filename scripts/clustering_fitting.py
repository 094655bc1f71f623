"""Fits the network with PyTorch, and scores it with the product's own NumPy code."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from types import SimpleNamespace

import numpy as np
import torch
from clustering_samples import Sample
from scipy.optimize import linear_sum_assignment
from scipy.special import expit
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.cluster import contingency_matrix
from torch.nn.functional import binary_cross_entropy_with_logits, dropout

from aatui.engine.clustering.judge import TRUST
from aatui.engine.clustering.levels import prior_odds
from aatui.engine.clustering.network import HEADS, LAYERS, RUN_HEADS, Layout, forward, layout
from aatui.engine.clustering.partition import partition
from aatui.engine.clustering.settings import WEAK_WORDS

PAIR, ROW, TRAITS = 24, 40, 16
BATCH_PAIRS, BATCH_DOCUMENTS, BATCHES_A_STEP = 3000, 16, 2
RATE, DECAY, DROPOUT = 3e-3, 0.1, 0.2
# Keeps the network from certainty, which no training set could earn it.
DOUBT = 0.005

TORCH = SimpleNamespace(
    take=lambda array, indices, axis: array.index_select(axis, indices),
    permute_dims=torch.permute,
    **{n: getattr(torch, n) for n in ("concatenate", "amax", "cumsum", "logaddexp", "exp", "tanh")},
)

Weights = dict[str, np.ndarray]


def initial(traits: int, likenesses: int) -> Weights:
    heads = HEADS + RUN_HEADS
    shapes = {
        "rows": (2 * traits + 3, ROW),
        "traits": (ROW, TRAITS),
        "pairs": (likenesses + 2 * TRAITS + 5, PAIR),
        "ends": (ROW, PAIR),
        "ends order": (ROW, PAIR),
        "flags": (3, PAIR),
        "first": (PAIR, PAIR),
        "last": (ROW + 3 * PAIR, ROW),
        "whole": (2 * ROW + 3, ROW),
        "same": (PAIR, 1),
        "one": (ROW, 1),
    }
    biased = ["rows", "first", "last", "whole"]
    for layer in range(LAYERS):
        shapes |= {
            f"{layer} whole": (2 * ROW + 3, ROW),
            f"{layer} row": (ROW + 4 * PAIR, ROW),
            f"{layer} row out": (ROW, ROW),
            f"{layer} breaks": (PAIR + ROW, RUN_HEADS),
            f"{layer} gates": (PAIR, HEADS),
            f"{layer} values": (PAIR, heads),
            f"{layer} pair": (PAIR + 3 * heads + RUN_HEADS, 32),
            f"{layer} ends": (ROW, 32),
            f"{layer} ends order": (ROW, 32),
            f"{layer} pair out": (32, PAIR),
        }
        biased += [f"{layer} {name}" for name in ("row", "breaks", "gates")]
    random, weights = np.random.default_rng(0), {}
    for name, shape in shapes.items():
        gain = 0.3 if name.endswith(("out", "order", "breaks", "same", "one", "ends")) else 0.9
        weights[name] = random.normal(0, gain / np.sqrt(shape[0]), shape)
    weights |= {f"{name} bias": np.zeros(shapes[name][1]) for name in biased}
    for layer in range(LAYERS):
        weights[f"{layer} breaks bias"] -= np.linspace(0, 2.5, RUN_HEADS)
    return weights


def fit(samples: Sequence[Sample], steps: int, start: Weights | None = None) -> Weights:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    first = start or initial(samples[0].rows.shape[1], samples[0].pairs.shape[1])
    weights = {
        k: torch.tensor(w, dtype=torch.float32, requires_grad=True) for k, w in first.items()
    }
    optimiser = torch.optim.AdamW(
        weights.values(), betas=(0.9, 0.98), weight_decay=DECAY, fused=True
    )
    batches, losses = _batches(samples), []
    for step in range(steps):
        rate = RATE * (0.6 if start else 1) * min((step + 1) / 100, 1, 1.6 * (1 - step / steps))
        optimiser.param_groups[0]["lr"] = rate
        optimiser.zero_grad()
        for _ in range(BATCHES_A_STEP):
            batch = next(batches)
            loss = _loss(weights, batch)
            (loss / BATCH_DOCUMENTS).backward()
            losses.append((loss.item(), len(batch)))
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.5, foreach=True)
        optimiser.step()
        if step % 250 == 249:
            total, count = np.sum(losses[-250 * BATCHES_A_STEP :], axis=0)
            print(f"step {step + 1}: loss {total / count:.4f}", flush=True)
    return {name: weight.detach().numpy() for name, weight in weights.items()}


def _batches(samples: Sequence[Sample]) -> Iterator[list[Sample]]:
    random, waiting = Random(len(samples)), defaultdict(list)
    while True:
        for sample in random.sample(samples, len(samples)):
            batch = waiting[len(sample.rows)]
            batch.append(sample)
            if len(batch) == BATCH_DOCUMENTS or len(batch) * len(sample.pairs) >= BATCH_PAIRS:
                yield waiting.pop(len(sample.rows))


@cache
def _layout(size: int) -> Layout:
    return Layout(*map(torch.tensor, layout(size)))


def _loss(weights: dict[str, torch.Tensor], batch: list[Sample]) -> torch.Tensor:
    rows, pairs, authors = (
        torch.from_numpy(np.stack([getattr(sample, field) for sample in batch], 1))
        for field in ("rows", "pairs", "authors")
    )
    flags, at = torch.from_numpy(np.stack([sample.flags for sample in batch])), _layout(len(rows))
    # Whole traits drop out, so that the network cannot learn the training authors by heart.
    rows = rows.float() * dropout(torch.ones(rows.shape[1:]), DROPOUT).clip(max=1)
    same, one = forward(weights, rows, pairs.float(), flags, at, TORCH)
    truth, single = authors[at.first] == authors[at.second], (authors == authors[0]).all(0)
    gaps = (at.second - at.first)[:, None]
    shares = (gaps > 0) + (gaps == 1) * flags[:, 0] * len(rows) / 8
    errors = binary_cross_entropy_with_logits(same, truth.float(), reduction="none")
    mixed = (errors * shares).sum(0) / shares.sum(0) * ~single
    return mixed.sum() + 0.4 * binary_cross_entropy_with_logits(
        one, DOUBT + (1 - 2 * DOUBT) * single, reduction="sum"
    )


def report(weights: Weights, samples: Sequence[Sample]) -> None:
    """For each kind of document, the suites' measures."""
    found = defaultdict(lambda: defaultdict(list))
    for sample in samples:
        size = len(sample.rows)
        rows, pairs = (part[:, None].astype(np.float32) for part in (sample.rows, sample.pairs))
        same, one = forward(weights, rows, pairs, sample.flags[None], layout(size))
        labels = np.zeros(size, int)
        if TRUST * one[0] + prior_odds(size, bool(sample.flags[0])) < 0:
            chances = expit(TRUST * same[layout(size).square, 0]).reshape(size, size)
            labels = partition(chances, sample.words >= WEAK_WORDS)
        truth, labels = sample.authors[sample.authors >= 0], labels[sample.authors >= 0]
        table, scores = contingency_matrix(truth, labels), found[sample.kind]
        precision, recall = ((table**2 / table.sum(a, keepdims=True)).sum() for a in (0, 1))
        scores["B-cubed"].append(2 * precision * recall / (precision + recall) / len(truth))
        scores["matched"] += [table[linear_sum_assignment(-table)].sum() / len(truth)] * len(truth)
        scores["ARI"].append(adjusted_rand_score(truth, labels))
        if len(table) == 1:
            scores["single authors split"].append(table.shape[1] > 1)
    for kind, scores in sorted(found.items()):
        figures = ", ".join(f"{name} {np.mean(values):.3f}" for name, values in scores.items())
        print(f"{kind:26}{len(scores['ARI']):5}  {figures}")
