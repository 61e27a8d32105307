"""The training loop that every model shares: optimisers, schedule, checkpoints and the command line."""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

WARM_UP_STEPS = 100
REPORT_SECONDS = 60
GPU_BATCH_SCALE = 16


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--out", type=Path, required=True, help="checkpoint to write, every minute")
    parser.add_argument("--resume", type=Path, help="checkpoint to go on from")
    parser.add_argument("--minutes", type=float, default=60, help="wall-clock length of the run")
    parser.add_argument("--steps", type=int, help="length in steps instead, so that runs can be compared")
    parser.add_argument("--rate", type=float, nargs=2, default=[1, 0], help="learning-rate scale at start and end")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--seed", type=int, default=0)
    return parser


def weighted_stems(specifications: list[str]) -> tuple[list[Path], np.ndarray]:
    """Sets given as STEM:WEIGHT, and shares that add up to one."""
    stems, weights = zip(*(text.rsplit(":", 1) for text in specifications), strict=True)
    shares = np.array(weights, float)
    return [Path(stem) for stem in stems], shares / shares.sum()


def shards(stem: Path, suffix: str) -> list[Path]:
    """A set is one file, or several such as STEM.1 and STEM.2, written by as many processes."""
    paths = sorted([*stem.parent.glob(stem.name + suffix), *stem.parent.glob(f"{stem.name}.*{suffix}")])
    if not paths:
        raise FileNotFoundError(f"{stem}{suffix}")
    return paths


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def on_device(array: np.ndarray) -> Tensor:
    tensor = torch.from_numpy(array)
    # A plain copy would wait for all the work that the GPU has queued.
    return tensor.pin_memory().cuda(non_blocking=True) if torch.cuda.is_available() else tensor


def batch_scale() -> int:
    """A GPU would stand idle on the batches that suit a processor's cache."""
    return GPU_BATCH_SCALE if torch.cuda.is_available() else 1


def mixed_precision() -> torch.autocast:
    """bfloat16 trebles the speed where the processor has it, and is far slower than float32 where it has not."""
    is_quick = torch.cuda.is_available() or torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device().type, torch.bfloat16, enabled=is_quick)


class Muon(torch.optim.Optimizer):
    """Momentum made orthogonal (Jordan et al. 2024), which needs far fewer samples than Adam on small networks."""

    def __init__(self, parameters: list[nn.Parameter], lr: float, weight_decay: float) -> None:
        super().__init__(parameters, {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            # Weights of one shape go together, as a GPU spends longer starting these small products than doing them.
            alike = defaultdict(list)
            for weight in group["params"]:
                if weight.grad is not None:
                    alike[weight.shape].append(weight)
            for weights in alike.values():
                updates = self.orthogonal(torch.stack([self.with_momentum(weight) for weight in weights]).flatten(2))
                for weight, update in zip(weights, updates, strict=True):
                    weight.mul_(1 - group["lr"] * group["weight_decay"])
                    weight.add_(update.reshape(weight.shape), alpha=-group["lr"])

    def with_momentum(self, weight: Tensor) -> Tensor:
        assert weight.grad is not None
        state = self.state[weight]
        state["momentum"] = state["momentum"].lerp_(weight.grad, 0.07) if state else 0.07 * weight.grad
        return weight.grad.lerp(state["momentum"], 0.93)

    @staticmethod
    def orthogonal(matrices: Tensor) -> Tensor:
        is_tall = matrices.shape[1] > matrices.shape[2]
        x = matrices.mT if is_tall else matrices
        x = x / (x.norm(dim=(1, 2), keepdim=True) + 1e-7)
        with mixed_precision():
            for _ in range(4):
                gram = x @ x.mT
                x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
        return x.mT if is_tall else x


def save(model: nn.Module, path: Path) -> None:
    """Half precision, to keep committed checkpoints small. Written whole or not at all."""
    state = {name: (v.half() if v.is_floating_point() else v).cpu() for name, v in model.state_dict().items()}
    torch.save(state, path.with_suffix(".partial"))
    path.with_suffix(".partial").replace(path)


def load(model: nn.Module, path: Path) -> None:
    model.load_state_dict(torch.load(path, map_location="cpu"))


def train(
    model: nn.Module,
    options: argparse.Namespace,
    losses: Callable[[], dict[str, Tensor]],
    measure: Callable[[], str],
    outer: list[nn.Module],
    epsilon: float = 1e-8,
) -> None:
    """Runs for `options.minutes`. `outer` are the input and output layers, which Muon does not suit."""
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    if options.resume:
        load(model, options.resume)
    model.to(device())
    outer_weights = {weight for layer in outer for weight in layer.parameters()}
    hidden = [weight for weight in model.parameters() if weight.ndim > 1 and weight not in outer_weights]
    rest = [weight for weight in model.parameters() if weight.ndim <= 1 or weight in outer_weights]
    optimisers = {
        Muon(hidden, lr=0.012, weight_decay=0.02): 0.012,
        torch.optim.AdamW(rest, betas=(0.9, 0.99), eps=epsilon, weight_decay=0.01, fused=True): 0.002,
    }
    started = reported = time.monotonic()
    recent: dict[str, Tensor] = {}
    step = 0

    def share_done() -> float:
        return step / options.steps if options.steps else (time.monotonic() - started) / 60 / options.minutes

    while (progress := share_done()) < 1:
        step += 1
        scale = (options.rate[0] + (options.rate[1] - options.rate[0]) * progress) * min(1, step / WARM_UP_STEPS)
        parts = losses()
        torch.stack(list(parts.values())).sum().backward()
        for optimiser, rate in optimisers.items():
            optimiser.param_groups[0]["lr"] = rate * scale
            optimiser.step()
            optimiser.zero_grad()
        for name, loss in parts.items():
            recent[name] = recent.get(name, 0) + (loss.detach() - recent.get(name, 0)) * max(0.02, 1 / step)
        if time.monotonic() - reported > REPORT_SECONDS:
            report(model, options.out, step, recent, measure)
            reported = time.monotonic()
    report(model, options.out, step, recent, measure)


def report(model: nn.Module, out: Path, step: int, losses: dict[str, Tensor], measure: Callable[[], str]) -> None:
    save(model, out)
    model.eval()
    with torch.no_grad():
        figures = measure()
    model.train()
    summary = " ".join(f"{name} {loss:.3f}" for name, loss in losses.items())
    print(f"{time.strftime('%H:%M')} step {step}: {summary} {figures}", flush=True)
