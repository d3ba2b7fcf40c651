"""Times PyTorch's sort, cumsum and multinomial on the rows and parameters of `tokdraw bench`.

Run it beside `tokdraw bench` on a machine with an NVIDIA GPU. It writes JSON lines.
"""

import argparse
import json
import statistics
import sys
import time
from pathlib import Path

import numpy
import torch

# Temperature, top-k and top-p.
WORKLOADS: dict[str, tuple[float, int | None, float]] = {
    "chat": (0.7, 50, 0.9),
    "nucleus": (1.0, None, 0.95),
}
PEAK = 5000
WARM_UP = 3
# Copies of the logits add up to this, which is past any last-level cache.
UNCACHED_BYTES = 512 << 20


def real_rows(batch: int, vocab: int) -> torch.Tensor:
    """Each row widened with the values below its highest, and rotated."""
    rows = numpy.load(Path(__file__).parent.parent / "data" / "smollm2.npy")
    widened = []
    for index in range(batch):
        row = rows[index % len(rows)]
        tail = numpy.resize(row[row < numpy.sort(row)[-PEAK]], vocab)
        widened.append(numpy.roll(numpy.concatenate([row, tail])[:vocab], 7919 * index))
    return torch.from_numpy(numpy.stack(widened))


def sample(logits: torch.Tensor, temperature: float, k: int | None, p: float) -> torch.Tensor:
    ranked, ids = logits.topk(k) if k else logits.sort(descending=True)
    probabilities = (ranked / temperature).softmax(-1)
    probabilities.masked_fill_(probabilities.cumsum(-1) - probabilities >= p, 0.0)
    return ids.gather(-1, torch.multinomial(probabilities, 1))


def microseconds(logits: torch.Tensor, workload: str) -> float:
    if not logits.is_cuda:
        start = time.perf_counter()
        sample(logits, *WORKLOADS[workload])
        return (time.perf_counter() - start) * 1e6
    begin, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    begin.record()
    sample(logits, *WORKLOADS[workload])
    end.record()
    end.synchronize()
    return float(begin.elapsed_time(end)) * 1e3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batch", type=int, default=32)
    parser.add_argument("--vocab", type=int, default=128_256)
    parser.add_argument("--rounds", type=int, default=41)
    parser.add_argument("--device", choices=["cuda", "cpu"], default="cuda")
    args = parser.parse_args()
    if args.device == "cuda" and not torch.cuda.is_available():
        sys.exit("PyTorch sees no NVIDIA GPU. Install its CUDA build, or pass --device cpu.")

    logits = real_rows(args.batch, args.vocab).to(args.device)
    copies = [logits.clone() for _ in range(min(UNCACHED_BYTES // logits.nbytes + 1, 1024))]
    adapter = torch.cuda.get_device_name() if logits.is_cuda else "CPU"
    for workload in WORKLOADS:
        steps = range(WARM_UP + args.rounds)
        times = [microseconds(copies[step % len(copies)], workload) for step in steps]
        line = {"workload": workload, "batch": args.batch, "vocab": args.vocab, "adapter": adapter}
        print(
            json.dumps({"peer": "PyTorch", **line, "step_us": statistics.median(times[WARM_UP:])})
        )


if __name__ == "__main__":
    main()
