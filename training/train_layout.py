"""Trains the layout model on sets of labelled tokens."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

import loop
from layout_net import BARRED, LayoutNet
from layout_sets import PADDING_ROW, UNKNOWN, LayoutSet, mixed

BATCH_TOKENS = 1536 * loop.batch_scale()
DOCUMENTS_MEASURED = 100
# A token's letters are hidden this often, so that its place and its neighbours must speak for it.
HIDDEN_LETTERS = 0.12
POINTER_WEIGHT = 0.4
ORDER_WEIGHT = 0.3


def allowed_labels(model: LayoutNet, rows: Tensor) -> Tensor:
    bits = torch.arange(model.shape["labelsPerWord"], device=rows.device)
    words = rows[..., model.columns["labels"]].long()
    return (words[..., None] >> bits & 1).flatten(2)[..., : len(model.shape["labels"])].bool()


def order_loss(model: LayoutNet, rows: Tensor, scores: Tensor) -> Tensor:
    """Ranks true edges above zero and the rest below it (Su et al. 2022), which needs no weight for their rarity."""
    tokens = rows.shape[1]
    successors = rows[..., model.columns["next"]].long()
    documents, lasts = (successors[..., 0] != UNKNOWN).nonzero(as_tuple=True)
    if len(lasts) == 0:
        return scores.new_zeros(())
    place = rows[..., model.columns["place"]]
    is_first = (place[..., 5] == torch.arange(tokens, device=rows.device))[documents]
    wanted = successors[documents, lasts]
    scores = scores[documents, lasts]
    is_edge = torch.zeros(len(lasts), tokens + 1, dtype=torch.bool, device=rows.device)
    is_edge = is_edge.scatter(1, wanted.where(wanted >= 0, tokens), True)[:, :-1]
    sides = torch.stack([scores.masked_fill(is_edge | ~is_first, BARRED), (-scores).masked_fill(~is_edge, BARRED)])
    return functional.softplus(sides.logsumexp(2)).sum(0).mean()


def losses(model: LayoutNet, batch: np.ndarray) -> dict[str, Tensor]:
    rows = loop.on_device(batch).float()
    letters = slice(model.shape["firstLetterSlot"], model.columns["spelling"].stop)
    rows[..., letters] *= torch.rand(*rows.shape[:2], 1, device=rows.device) > HIDDEN_LETTERS
    with loop.mixed_precision():
        found = model(rows)
    allowed = allowed_labels(model, rows)
    # Where a set says only what a token is not, any of the labels left will do.
    missed = found.labels.logsumexp(2) - found.labels.masked_fill(~allowed, BARRED).logsumexp(2)
    pointed = rows[..., model.columns["pointers"]].long().transpose(1, 2).flatten()
    pointers = functional.cross_entropy(found.pointers.flatten(0, 2), pointed, ignore_index=UNKNOWN, reduction="sum")
    return {
        "labels": (missed * allowed.any(2)).sum() / BATCH_TOKENS,
        "pointers": POINTER_WEIGHT * pointers / BATCH_TOKENS,
        "order": ORDER_WEIGHT * order_loss(model, rows, found.order),
    }


def share_right(model: LayoutNet, measured: LayoutSet) -> str:
    """Of the tokens that have one label, and of the links that point at another token."""
    labels, links = [], []
    for batch in measured.in_batches(measured.documents[:DOCUMENTS_MEASURED], BATCH_TOKENS):
        rows = loop.on_device(batch).float()
        with loop.mixed_precision():
            found = model(rows)
        allowed = allowed_labels(model, rows)
        is_known = (allowed.sum(2) == 1) & (rows[..., model.columns["place"]][..., 4] != PADDING_ROW)
        labels += allowed.gather(2, found.labels.argmax(2, keepdim=True))[..., 0][is_known].tolist()
        pointed = rows[..., model.columns["pointers"]].long().transpose(1, 2)
        is_link = (pointed != UNKNOWN) & (pointed != torch.arange(rows.shape[1], device=rows.device))
        links += (found.pointers.argmax(3) == pointed)[is_link].tolist()
    return f"| {measured.name} {np.mean(labels):.3f}" + (f" links {np.mean(links):.3f}" if links else "")


def main() -> None:
    parser = loop.arguments(__doc__)
    parser.add_argument("sets", nargs="+", metavar="STEM:WEIGHT")
    parser.add_argument("--measure", nargs="*", type=Path, default=[], metavar="STEM")
    parser.add_argument("--no-order", action="store_true", help="do not feed the reading order back")
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    model = LayoutNet(LayoutSet(loop.weighted_stems(options.sets)[0][0]).shape, not options.no_order)
    batches = mixed(options.sets, BATCH_TOKENS, np.random.default_rng(options.seed))
    measured = [LayoutSet(stem) for stem in options.measure]
    loop.train(
        model,
        options,
        lambda: losses(model, next(batches)),
        lambda: " ".join(share_right(model, one) for one in measured),
        outer=[model.tables, model.early_bias, model.late_bias, model.order.bias, model.pointers.bias, model.labels],
    )


if __name__ == "__main__":
    main()
