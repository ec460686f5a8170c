"""The network in PyTorch: the base's encoder over word pieces, two layers over the rows, and the heads."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from kg.extract.readers.model import heads
from kg.extract.readers.model.pieces import POSITIONS, TAGS

INPUTS = ("words", "tags", "chunks", "padding", "places", "positions", "pooling", "features", "relations", "members")
OUTPUTS = ("classes", "parties", "pairs", "dates")

_BASE_WIDTH, _BASE_HEADS, _BASE_LAYERS = 384, 12, 6
_WIDTH, _HEADS, _LAYERS = 192, 6, 2
_POINTER_WIDTH = 48
_DROPOUT = 0.1
# A relation's bias starts at nothing and has far to go, so its steps are made larger.
_RELATION_GAIN = 2.0


class EncoderLayer(nn.Module):
    """A layer of BERT."""

    def __init__(self, base: dict[str, Tensor], prefix: str) -> None:
        super().__init__()

        def linear(*names: str) -> nn.Linear:
            weight, bias = (
                torch.cat([base[f"{prefix}{name}.{part}"] for name in names]) for part in ("weight", "bias")
            )
            layer = nn.Linear(weight.shape[1], weight.shape[0])
            layer.load_state_dict({"weight": weight, "bias": bias})
            return layer

        self.attend = linear("attention.self.query", "attention.self.key", "attention.self.value")
        self.mix, self.first_norm = linear("attention.output.dense"), _norm(base, f"{prefix}attention.output")
        self.widen, self.narrow = linear("intermediate.dense"), linear("output.dense")
        self.second_norm = _norm(base, f"{prefix}output")

    def forward(self, pieces: Tensor, chunks: Tensor, padding: Tensor, places: Tensor) -> Tensor:
        padded = self.attend(pieces).index_select(0, chunks.flatten())
        shaped = padded.reshape(chunks.shape[0], chunks.shape[1], 3, _BASE_HEADS, -1)
        query, key, value = shaped.permute(2, 0, 3, 1, 4).unbind(0)
        seen = functional.scaled_dot_product_attention(query, key, value, padding[:, None, None, :])
        seen = seen.transpose(1, 2).reshape(-1, _BASE_WIDTH).index_select(0, places)
        pieces = self.first_norm(pieces + self.mix(seen))
        return self.second_norm(pieces + self.narrow(functional.gelu(self.widen(pieces))))


class Encoder(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        base = load_file(folder / "model.safetensors")
        kind = base["embeddings.token_type_embeddings.weight"][0]
        self.positions = nn.Parameter(base["embeddings.position_embeddings.weight"][:POSITIONS] + kind)
        self.tags = nn.Parameter(torch.zeros(len(TAGS), _BASE_WIDTH))
        self.norm = _norm(base, "embeddings")
        self.layers = nn.ModuleList(EncoderLayer(base, f"encoder.layer.{number}.") for number in range(_BASE_LAYERS))

    def forward(self, words: Tensor, tags: Tensor, positions: Tensor, *layout: Tensor) -> Tensor:
        pieces = self.norm(words + self.tags[tags] + self.positions[positions])
        for layer in self.layers:
            pieces = layer(pieces, *layout)
        return pieces


class Pointer(nn.Module):
    """Scores from each row to each row, by what the two are and by how they are related."""

    def __init__(self, count: int, width: int, relations: int) -> None:
        super().__init__()
        self.count, self.width = count, width
        self.query, self.key = nn.Linear(_WIDTH, count * width), nn.Linear(_WIDTH, count * width)
        self.wanted = nn.Linear(_WIDTH, count * relations)
        nn.init.normal_(self.wanted.weight, std=0.01)

    def forward(self, rows: Tensor, relations: Tensor) -> Tensor:
        query = self.query(rows).reshape(-1, self.count, self.width).transpose(0, 1)
        key = self.key(rows).reshape(-1, self.count, self.width).permute(1, 2, 0)
        wanted = self.wanted(rows).reshape(rows.shape[0], self.count, -1).transpose(1, 2)
        return query @ key / self.width**0.5 + _RELATION_GAIN * (relations @ wanted).permute(2, 0, 1)


class RowLayer(nn.Module):
    """Lets each node learn from the whole article, which the encoder sees only in chunks."""

    def __init__(self, relations: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(_WIDTH)
        self.attention = Pointer(_HEADS, _WIDTH // _HEADS, relations)
        self.value, self.mix = nn.Linear(_WIDTH, _WIDTH), nn.Linear(_WIDTH, _WIDTH)
        self.think = nn.Sequential(
            nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, 3 * _WIDTH), nn.GELU(), nn.Linear(3 * _WIDTH, _WIDTH)
        )
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, rows: Tensor, relations: Tensor) -> Tensor:
        normed = self.norm(rows)
        value = self.value(normed).reshape(-1, _HEADS, _WIDTH // _HEADS).transpose(0, 1)
        seen = self.attention(normed, relations).softmax(-1) @ value
        rows = rows + self.dropout(self.mix(seen.transpose(0, 1).reshape(-1, _WIDTH)))
        return rows + self.dropout(self.think(rows))


class Network(nn.Module):
    def __init__(self, folder: Path, features: int, relations: int) -> None:
        super().__init__()
        self.encoder = Encoder(folder)
        self.from_words, self.from_features = nn.Linear(_BASE_WIDTH, _WIDTH), nn.Linear(features, _WIDTH)
        self.dropout = nn.Dropout(_DROPOUT)
        self.layers = nn.ModuleList(RowLayer(relations) for _ in range(_LAYERS))
        self.norm = nn.LayerNorm(_WIDTH)
        self.classes = nn.Linear(_WIDTH + _BASE_WIDTH, heads.WIDTH)
        self.to_parties = Pointer(len(heads.POINTERS), _POINTER_WIDTH, relations)
        self.between_parties = Pointer(len(heads.PAIRED), _POINTER_WIDTH // 2, relations)
        self.to_dates = Pointer(len(heads.DATED), _POINTER_WIDTH, relations)

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        words, tags, chunks, padding, places, positions, pooling, features, relations, members = inputs
        pooled = self.dropout(pooling @ self.encoder(words, tags, positions, chunks, padding, places))
        rows = 2 * self.from_words(pooled) + 2 * self.from_features(features)
        for layer in self.layers:
            rows = layer(rows, relations)
        rows = self.norm(rows)
        # A party's score is the sum over its own row and those of its mentions.
        scores = self.to_parties(rows, relations)
        parties = (scores.softmax(-1) @ members + 1e-9).log()
        first = rows.shape[0] - 1 - members.shape[1]
        pairs = self.between_parties(rows[first:-1], relations[first:-1, first:-1])
        return self.classes(torch.cat((rows, pooled), -1)), parties, pairs, self.to_dates(rows, relations)


def _norm(base: dict[str, Tensor], prefix: str) -> nn.LayerNorm:
    norm = nn.LayerNorm(_BASE_WIDTH, eps=1e-12)
    norm.load_state_dict({part: base[f"{prefix}.LayerNorm.{part}"] for part in ("weight", "bias")})
    return norm
