"""The encoder as an ONNX graph, built directly so that it is fast and its weights keep their names.

It reads one unpadded window, and gives each token's last state beside its embedding.
In int8, a weight `NAME.weight` comes with `NAME.scale`.
"""

from collections.abc import Mapping
from itertools import count
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from arguscope.training.encoder import Encoder

OPSET, IR_VERSION = 20, 9
# Full-range products saturate on processors without VNNI.
MAX_MATRIX_STEP, MAX_EMBEDDING_STEP = 63, 127


def encoder_graph(encoder: Encoder, shrinks: Mapping[str, NDArray[Any]] | None) -> onnx.ModelProto:
    """In fp32 without `shrinks`; else in int8, with each linear layer's input shrunk first."""
    graph, config = _Graph(encoder, shrinks), encoder.config
    length = graph.op("Shape", "input_ids", start=1)
    hidden, inputs = graph.embedding("tokens", "input_ids"), ["input_ids"]
    if config.segments:
        inputs.append("token_type_ids")
        hidden = graph.op("Add", hidden, graph.embedding("segments", "token_type_ids"))
    # Relative positions do not read this table, but training goes on from it.
    positions, relative = graph.weight("positions.weight"), None
    if config.buckets:
        relative = _Relative(graph, length)
    else:
        order = graph.op("Range", graph.constant(0), graph.op("Squeeze", length), graph.constant(1))
        hidden = graph.op("Add", hidden, graph.op("Gather", positions, order))
    hidden = embeddings = graph.norm("norm", hidden)
    for at in range(config.layers):
        name = f"layers.{at}"
        mixed = _attention(graph, f"{name}.query_key_value", hidden, relative)
        attended = graph.linear(f"{name}.attended", mixed)
        hidden = graph.norm(f"{name}.attended_norm", graph.op("Add", hidden, attended))
        inner = graph.op("Gelu", graph.linear(f"{name}.inner", hidden))
        outer = graph.linear(f"{name}.outer", inner)
        hidden = graph.norm(f"{name}.outer_norm", graph.op("Add", hidden, outer))
    graph.nodes.append(helper.make_node("Concat", [hidden, embeddings], ["hidden"], axis=2))
    whole = helper.make_graph(
        graph.nodes,
        "encoder",
        [helper.make_tensor_value_info(n, TensorProto.INT64, [1, "tokens"]) for n in inputs],
        [helper.make_tensor_value_info("hidden", TensorProto.FLOAT, [1, "tokens", None])],
        [numpy_helper.from_array(values, name) for name, values in graph.initializers.items()],
    )
    opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(whole, opset_imports=opsets, ir_version=IR_VERSION)


def _attention(graph: "_Graph", name: str, hidden: str, relative: "_Relative | None") -> str:
    config = graph.config
    shape = graph.constant([-1, 3, config.heads, config.width // config.heads])
    heads = graph.op("Reshape", graph.linear(name, hidden), shape)
    heads = graph.op("Transpose", heads, perm=[1, 2, 0, 3])
    query, key, value = (graph.op("Gather", heads, graph.constant(part)) for part in range(3))
    query = graph.op("Mul", query, graph.constant(np.float32(config.attention_scale)))
    scores = graph.op("MatMul", query, graph.op("Transpose", key, perm=[0, 2, 1]))
    if relative is not None:
        scores = graph.op("Add", scores, relative.scores(name, query, key))
    mixed = graph.op("MatMul", graph.op("Softmax", scores), value)
    by_token = graph.op("Transpose", mixed, perm=[1, 0, 2])
    return graph.op("Reshape", by_token, graph.constant([1, -1, config.width]))


class _Graph:
    def __init__(self, encoder: Encoder, shrinks: Mapping[str, NDArray[Any]] | None) -> None:
        self.config, self.shrinks = encoder.config, shrinks
        self.weights = {name: part.cpu().numpy() for name, part in encoder.state_dict().items()}
        self.nodes: list[onnx.NodeProto] = []
        self.initializers: dict[str, NDArray[Any]] = {}
        self._numbers = count()

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        output = f"{kind}.{next(self._numbers)}"
        self.nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def constant(self, values: Any, name: str | None = None) -> str:
        name = name or f"constant.{next(self._numbers)}"
        self.initializers[name] = np.asarray(values)
        return name

    def weight(self, name: str) -> str:
        return self.constant(self.weights[name], name)

    def norm(self, name: str, values: str) -> str:
        parameters = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.op("LayerNormalization", values, *parameters, epsilon=self.config.epsilon)

    def embedding(self, name: str, ids: str) -> str:
        if self.shrinks is None:
            return self.op("Gather", self.weight(f"{name}.weight"), ids)
        steps, scales = _quantised(self.weights[f"{name}.weight"], MAX_EMBEDDING_STEP)
        found = self.op("Gather", self.constant(steps, f"{name}.weight"), ids)
        scale = self.op("Gather", self.constant(scales, f"{name}.scale"), ids)
        return self.op("Mul", self.op("Cast", found, to=TensorProto.FLOAT), scale)

    def linear(self, name: str, values: str) -> str:
        matrix, bias = self.weights[f"{name}.weight"], self.weight(f"{name}.bias")
        if self.shrinks is None:
            product = self.op("MatMul", values, self.constant(matrix.T, f"{name}.weight"))
            return self.op("Add", product, bias)
        steps, scales = _quantised(matrix / self.shrinks[name], MAX_MATRIX_STEP)
        return self.op(
            "DynamicQuantizeMatMul",
            self.op("Mul", values, self.constant(self.shrinks[name], f"{name}.shrink")),
            self.constant(steps.T, f"{name}.weight"),
            self.constant(scales[:, 0], f"{name}.scale"),
            "",
            bias,
            domain="com.microsoft",
        )


class _Relative:
    """DeBERTa's scores of each token for the other's distance.

    Tokens are scored against a run of distances, and each row is then shifted by one more than
    the last. That only copies rows, which is much faster than looking up each pair.
    """

    def __init__(self, graph: _Graph, length: str) -> None:
        self.graph, self.length = graph, length
        op, number, reach = graph.op, graph.constant, graph.config.positions
        table = number(graph.config.bucket_of(torch.arange(-reach, reach + 1)).numpy())
        count, one = op("Squeeze", length), number(1)
        ahead = op("Range", op("Sub", one, count), op("Add", count, one), one)
        self.rows = [
            op(
                "Gather",
                table,
                op("Clip", op(sign, number(reach), ahead), number(0), number(2 * reach)),
            )
            for sign in ("Sub", "Add")
        ]
        self.shape = op("Concat", number([0]), length, number([-1]), axis=0)
        self.first = op("Sub", length, number([1]))

    def scores(self, name: str, query: str, key: str) -> str:
        op, config, weights = self.graph.op, self.graph.config, self.graph.weights
        # ONNX Runtime could project the table as it loads, but would keep each step's memory.
        table = weights["positions.weight"] @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]
        parts = table.reshape(len(table), 3, config.heads, -1).transpose(1, 2, 0, 3)
        to_position = self._shifted(query, parts[1], self.rows[0])
        from_position = self._shifted(key, parts[0] * config.attention_scale, self.rows[1])
        return op("Add", to_position, op("Transpose", from_position, perm=[0, 2, 1]))

    def _shifted(self, tokens: str, table: NDArray[Any], rows: str) -> str:
        op, number = self.graph.op, self.graph.constant
        stored = number(table.astype(np.float32 if self.graph.shrinks is None else np.float16))
        distances = op("Gather", op("Cast", stored, to=TensorProto.FLOAT), rows, axis=1)
        wide = op("MatMul", tokens, op("Transpose", distances, perm=[0, 2, 1]))
        flat = op(
            "Slice", op("Reshape", wide, number([0, -1])), self.first, number([-1]), number([1])
        )
        return op("Slice", op("Reshape", flat, self.shape), number([0]), self.length, number([2]))


def _quantised(rows: NDArray[Any], max_step: int) -> tuple[NDArray[np.int8], NDArray[Any]]:
    scales = np.abs(rows).max(axis=1, keepdims=True).clip(min=1e-12) / np.float32(max_step)
    return np.round(rows / scales).astype(np.int8), scales
