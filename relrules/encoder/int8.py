"""Linear layers in eight-bit integers, which a CPU multiplies two to three times as fast.

PyTorch's own dynamic quantisation has one scale for a whole batch, so a pair's vector would
depend on its neighbours. Here each token has its own.
"""

import platform

import torch

_WEIGHT_STEPS = 63  # seven bits: without VNNI, sums of two eight-bit products saturate
_INPUT_STEPS, _INPUT_ZERO = 127, 128


def is_supported() -> bool:
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    return is_x86 and hasattr(torch.ops.onednn, "qlinear_pointwise")


class Int8Linear(torch.nn.Module):
    """`sizes` is how large each input column tends to be.

    A few columns of a transformer dwarf the rest, and would leave them only a few steps. Half of
    each column's size is moved into the weights (SmoothQuant, Xiao et al. 2023).
    """

    def __init__(self, exact: torch.nn.Linear, sizes: torch.Tensor):
        super().__init__()
        weight, self.bias = exact.weight.detach(), exact.bias
        self._evening = (weight.abs().amax(0).clamp(min=1e-5) / sizes.clamp(min=1e-2)).sqrt()
        weight = weight / self._evening
        self._scales = weight.abs().amax(1).clamp(min=1e-12) / _WEIGHT_STEPS
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        steps = (weight / self._scales[:, None]).round().to(torch.int8)
        self._packed = torch.ops.onednn.qlinear_prepack(steps, None)
        self.weight = torch.empty(0)  # some models ask for its type

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        rows = inputs.reshape(-1, inputs.shape[-1]) * self._evening
        scales = torch.maximum(rows.amax(1, True), -rows.amin(1, True)).clamp_(min=1e-12)
        scales /= _INPUT_STEPS
        steps = rows.div_(scales).add_(_INPUT_ZERO + 0.5).to(torch.uint8)
        product = torch.ops.onednn.qlinear_pointwise(
            *(steps, 1.0, _INPUT_ZERO),
            *(self._packed, self._scales, self._zeros, None),
            *(1.0, 0, torch.float32, "none", [], ""),
        ).mul_(scales)
        product = product if self.bias is None else product.add_(self.bias)
        return product.reshape(*inputs.shape[:-1], -1)


def quantise(network: torch.nn.Module, sample: dict[str, torch.Tensor]) -> None:
    """Replace the linear layers that `sample` passes through."""
    sizes: dict[torch.nn.Module, torch.Tensor] = {}

    def note(layer: torch.nn.Module, inputs: tuple[torch.Tensor, ...]) -> None:
        own = inputs[0].flatten(0, -2).abs().amax(0)
        sizes[layer] = own.clamp(min=own.mean())  # a column may be quiet only in this sample

    linear = {name: own for name, own in network.named_modules() if type(own) is torch.nn.Linear}
    hooks = [layer.register_forward_pre_hook(note) for layer in linear.values()]
    with torch.no_grad():
        network(**sample)
        for hook in hooks:
            hook.remove()
        for name, layer in linear.items():
            if layer in sizes:
                network.set_submodule(name, Int8Linear(layer, sizes[layer]))
