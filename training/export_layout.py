"""Writes a layout checkpoint as an ONNX model, with its outputs reduced inside the graph."""

import argparse
import json
from pathlib import Path

import onnx
import onnxscript.optimizer
import torch
from torch import Tensor, nn
from torch.nn import functional

import loop
from layout_net import BARRED, LayoutNet
from layout_sets import LayoutSet

OUTPUTS = ["labels", "targets", "targetOdds", "next", "nextOdds", "embedding"]


class ShippedLayout(nn.Module):
    def __init__(self, net: LayoutNet) -> None:
        super().__init__()
        self.net = net
        # The hashed table is most of the file, and half precision loses nothing that the checkpoint kept.
        net.tables.half()

    def forward(self, rows: Tensor) -> tuple[Tensor, ...]:
        found = self.net(rows)
        target_odds, targets = found.pointers[0].softmax(2).max(2)
        is_first = rows[0, :, self.net.columns["place"].start + 5] == torch.arange(rows.shape[1])
        successors = self.net.shape["targets"]["next"]
        edges = functional.pad(found.order[0] + BARRED * (1 - is_first.float()), (0, successors), value=BARRED)
        next_scores, following = edges.topk(successors)
        links = targets.T.float(), target_odds.T, following.float(), next_scores.sigmoid()
        return found.labels[0].softmax(1), *links, found.states[0].mean(0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("set", type=Path, metavar="STEM", help="any set that it was trained on")
    parser.add_argument("--no-order", action="store_true", help="it was trained with --no-order")
    options = parser.parse_args()
    torch.set_num_threads(1)
    sample = LayoutSet(options.set)
    net = LayoutNet(sample.shape, not options.no_order)
    loop.load(net, options.checkpoint)
    rows = torch.from_numpy(sample.documents[0][None, :, : sample.columns["labels"].start].copy()).float()
    torch.onnx.export(
        ShippedLayout(net).eval(),
        (rows,),
        options.out,
        input_names=["rows"],
        output_names=OUTPUTS,
        dynamic_axes={"rows": {1: "tokens"}},
        opset_version=17,
        dynamo=False,
    )
    # Most of the traced graph is arithmetic on shapes, which would be folded again at every start.
    onnx.save(onnxscript.optimizer.optimize(onnx.load(options.out)), options.out)
    options.out.with_suffix(".json").write_text(json.dumps({name: sample.shape[name] for name in ["labels", "roles"]}))


if __name__ == "__main__":
    main()
