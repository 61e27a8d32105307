"""The layout model: a small transformer over tokens whose attention is biased by their relative places."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from layout_sets import PADDING_ROW, columns

WIDTH = 128
HEADS = 4
LAYERS = 4
# Reading order is predicted after this many layers, and biases the attention of the rest.
LAYERS_BEFORE_ORDER = 2
TABLE_WIDTH = 48
NEIGHBOUR_WIDTH = 16
POINTER_WIDTH = 32
ROW_STEPS, GAP_STEPS, ALIGNMENTS = 15, 9, 5
RELATIONS = ROW_STEPS * GAP_STEPS * ALIGNMENTS
BARRED = -1e4
# Tables of biases start at zero and must reach several units in a short run.
BIAS_GAIN = 10.0


class Findings(NamedTuple):
    labels: Tensor
    pointers: Tensor
    order: Tensor
    states: Tensor


def take(states: Tensor, indexes: Tensor) -> Tensor:
    """Rows of `states` [documents, tokens, width], each from its own document."""
    documents, tokens, width = states.shape
    offsets = torch.arange(documents, device=states.device)[:, None] * tokens
    return states.reshape(-1, width).index_select(0, (indexes + offsets).flatten()).view(documents, tokens, width)


def gap_steps(left: Tensor, right: Tensor) -> Tensor:
    """0 to 8: how far to the left or right the second of each pair lies. 4 is overlapping."""
    after = left[:, None, :] - right[:, :, None]
    steps = (after > -0.1).float() + (after > 0.8).float() + (after > 3).float() + (after > 10).float()
    return 4 + steps - steps.transpose(1, 2)


def relations(place: Tensor, place_steps: int) -> tuple[Tensor, Tensor, Tensor]:
    """For each pair of tokens: the step between their rows, their relation, and that of their segments."""
    left, right, segment_left, segment_right = (place[..., :4] / place_steps).unbind(-1)
    row, segment = place[..., 4], place[..., 5]
    apart = row[:, None, :] - row[:, :, None]
    far = apart.abs()
    row_step = 7 + apart.sign() * (far.clamp(max=4) + (far > 4).float() + (far > 7).float() + (far > 15).float())
    segment_gap = gap_steps(segment_left, segment_right)

    def lines_up(edge: Tensor) -> Tensor:
        return ((edge[:, None, :] - edge[:, :, None]).abs() < 0.6).float()

    overlap = (segment_gap == 4).float() * (1 + torch.maximum(2 * lines_up(segment_left), lines_up(segment_right)))
    alignment = torch.maximum(overlap, 4 * (segment[:, None, :] == segment[:, :, None]).float())
    base = (row_step * ALIGNMENTS + alignment) * GAP_STEPS
    return row_step.long(), (base + gap_steps(left, right)).long(), (base + segment_gap).long()


class RelationBias(nn.Module):
    def __init__(self, heads: int) -> None:
        super().__init__()
        self.table = nn.Parameter(torch.zeros(heads, RELATIONS))
        # Shared by all relations of one row step, so that rare ones start from something.
        self.by_rows = nn.Parameter(torch.zeros(heads, ROW_STEPS, 1))

    def forward(self, relation: Tensor) -> Tensor:
        documents, tokens, _ = relation.shape
        table = BIAS_GAIN * (self.table + self.by_rows.expand(-1, -1, RELATIONS // ROW_STEPS).flatten(1))
        heads = table.shape[0]
        flat = relation.view(documents, 1, -1).expand(-1, heads, -1)
        return table.expand(documents, -1, -1).gather(2, flat).view(documents, heads, tokens, tokens)


def split_heads(x: Tensor, heads: int) -> Tensor:
    documents, tokens, width = x.shape
    return x.view(documents, tokens, heads, width // heads).transpose(1, 2)


class Layer(nn.Module):
    """Attention, then a feed-forward step that also sees a little of each of the token's neighbours."""

    def __init__(self, neighbours: int) -> None:
        super().__init__()
        self.attention_norm, self.feed_norm = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.project = nn.Linear(WIDTH, 3 * WIDTH, bias=False)
        self.merge = nn.Linear(WIDTH, WIDTH, bias=False)
        self.offer = nn.Linear(WIDTH, neighbours * NEIGHBOUR_WIDTH, bias=False)
        self.widen = nn.Linear(WIDTH + neighbours * NEIGHBOUR_WIDTH, 2 * WIDTH)
        self.narrow = nn.Linear(2 * WIDTH, WIDTH, bias=False)
        nn.init.zeros_(self.merge.weight)
        nn.init.zeros_(self.narrow.weight)

    def forward(self, x: Tensor, bias: Tensor, offers: Tensor) -> Tensor:
        query, key, value = (split_heads(part, HEADS) for part in self.project(self.attention_norm(x)).chunk(3, -1))
        scores = (query * (WIDTH // HEADS) ** -0.5) @ key.transpose(2, 3) + bias
        x = x + self.merge((scores.softmax(-1) @ value).transpose(1, 2).flatten(2))
        own = self.feed_norm(x).to(value.dtype)
        offered = self.offer(own)
        taken = offered.reshape(-1, NEIGHBOUR_WIDTH).index_select(0, offers).view_as(offered)
        return x + self.narrow(functional.relu(self.widen(torch.cat([own, taken], -1))))


class Pointer(nn.Module):
    """Scores every pair of tokens by their states and their relation."""

    def __init__(self, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.query = nn.Linear(WIDTH, heads * (POINTER_WIDTH + ROW_STEPS))
        self.key = nn.Linear(WIDTH, heads * POINTER_WIDTH)
        self.bias = RelationBias(heads)

    def forward(self, sources: Tensor, targets: Tensor, row_step: Tensor, relation: Tensor) -> Tensor:
        query, by_rows = split_heads(self.query(sources), self.heads).split([POINTER_WIDTH, ROW_STEPS], -1)
        scores = (query * POINTER_WIDTH**-0.5) @ split_heads(self.key(targets), self.heads).transpose(2, 3)
        return (
            scores + self.bias(relation) + by_rows.float().gather(3, row_step[:, None].expand(-1, self.heads, -1, -1))
        )


class LayoutNet(nn.Module):
    def __init__(self, shape: dict[str, Any], feeds_order_back: bool = True) -> None:
        super().__init__()
        self.shape, self.columns, self.feeds_order_back = shape, columns(shape), feeds_order_back
        sizes = {"spelling": shape["spellingRows"], "roles": shape["roleRows"]}
        self.tables = nn.ParameterDict({name: 0.02 * torch.randn(rows, TABLE_WIDTH) for name, rows in sizes.items()})
        self.enter = nn.Linear(2 * TABLE_WIDTH + shape["features"]["measures"], WIDTH)
        self.early_bias, self.late_bias = RelationBias(HEADS), RelationBias(HEADS)
        self.layers = nn.ModuleList(Layer(shape["features"]["neighbours"]) for _ in range(LAYERS))
        self.order_norm, self.final_norm = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.order = Pointer(1)
        self.order_gain = nn.Parameter(torch.zeros(HEADS))
        self.pointers = Pointer(shape["targets"]["pointers"])
        self.labels = nn.Linear(WIDTH, len(shape["labels"]))

    def embed(self, rows: Tensor) -> Tensor:
        def bag(name: str) -> Tensor:
            table, ids = self.tables[name], rows[..., self.columns[name]].long()
            if self.training:
                flat = functional.embedding_bag(ids.flatten(0, 1), table, mode="sum", padding_idx=0)
                return flat.view(*ids.shape[:2], -1)
            return (table[ids].float() * (ids > 0)[..., None].float()).sum(2)

        measures = rows[..., self.columns["measures"]] / self.shape["measureSteps"]
        return self.enter(torch.cat([5 * bag("spelling"), 8 * bag("roles"), measures], -1))

    def forward(self, rows: Tensor) -> Findings:
        documents, tokens, _ = rows.shape
        place = rows[..., self.columns["place"]]
        row_step, relation, segment_relation = relations(place, self.shape["placeSteps"])
        barred = (BARRED * (place[..., 4] == PADDING_ROW).float())[:, None, None, :]
        neighbours = rows[..., self.columns["neighbours"]].long()
        count = neighbours.shape[2]
        starts = torch.arange(documents, device=rows.device)[:, None, None] * tokens
        offers = ((neighbours + starts) * count + torch.arange(count, device=rows.device)).flatten()
        x = self.embed(rows)
        bias = (self.early_bias(relation) + barred).to(x.dtype)
        precision, x = x.dtype, x.float()
        for layer in self.layers[:LAYERS_BEFORE_ORDER]:
            x = layer(x, bias, offers)
        # Every token stands for its segment here, so the scores are the same for all pairs of two segments' tokens.
        ends = self.order_norm(x)
        firsts, lasts = take(ends, place[..., 5].long()), take(ends, place[..., 6].long())
        order = self.order(lasts + 0.5 * firsts, firsts, row_step, segment_relation) + barred
        bias = self.late_bias(relation) + barred
        if self.feeds_order_back:
            edges = order.detach().sigmoid()
            both_ways = torch.cat([edges, edges.transpose(2, 3)] * (HEADS // 2), 1)
            bias = bias + (1 + BIAS_GAIN * self.order_gain)[:, None, None] * both_ways
        bias = bias.to(precision)
        for layer in self.layers[LAYERS_BEFORE_ORDER:]:
            x = layer(x, bias, offers)
        x = self.final_norm(x)
        return Findings(self.labels(x).float(), self.pointers(x, x, row_step, relation) + barred, order[:, 0], x)
