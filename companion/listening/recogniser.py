"""Moonshine, a speech model for English, on one core."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from companion.listening import shelf
from companion.listening.decision import LEAST_CHANCE, Transcript
from companion.listening.protocol import RATE

Sound = NDArray[np.float32]
_Past = dict[str, Sound]

_START, _END = 1, 2
# Babble makes it repeat itself for ever.
MOST_TOKENS_A_SECOND = 8
# So does a sound that ends at once. One that starts at once loses its first letter.
SILENCE_AROUND = round(0.1 * RATE), round(0.4 * RATE)
# So many wordings are followed at a time, while the logarithm of their chance is this near the likeliest's.
MOST_PATHS, FARTHEST_BEHIND = 12, 6.0


class _Path(NamedTuple):
    tokens: list[int]
    likelihood: float
    # Which of the paths before it this one continues.
    parent: int


def _session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    # The first unpacks the vocabulary's weights once, and not for each token. The second saves 60 MB.
    for setting in ("session.disable_quant_qdq", "session.disable_prepacking"):
        options.add_session_config_entry(setting, "1")
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


class Recogniser:
    def __init__(self, models: Path) -> None:
        self._decoder, self._encoder = _session(models / shelf.DECODER), _session(models / shelf.ENCODER)
        self._tokenizer = Tokenizer.from_file(str(models / shelf.TOKENIZER)).compile()
        self._nothing_past = {
            each.name: np.zeros((1, each.shape[1], 0, each.shape[3]), "float32")
            for each in self._decoder.get_inputs()
            if each.name.startswith("past")
        }

    def transcripts(self, sound: Sound) -> list[Transcript]:
        """The likeliest wordings, best first, by a beam search.

        It is never told the answer, which it would then hear in any noise.
        """
        at_half_scale = sound / (2 * max(abs(sound).max(), 1))
        (encoded,) = self._encoder.run(None, {"input_values": np.pad(at_half_scale, SILENCE_AROUND)[None]})
        paths, past = [_Path([_START], 0, 0)], self._nothing_past
        ended: list[_Path] = []
        for _ in range(6 + round(len(sound) / RATE * MOST_TOKENS_A_SECOND)):
            scores, past = self._decode(encoded, paths, past)
            # Once nothing can be right, one wording is enough for the screen.
            is_open = sum(math.exp(each.likelihood) for each in paths + ended) > LEAST_CHANCE
            longer = _likeliest_after(paths, scores, MOST_PATHS if is_open else 1)
            least = max(each.likelihood for each in longer + ended) - FARTHEST_BEHIND
            ended += [each for each in longer if each.likelihood >= least and each.tokens[-1] == _END]
            paths = [each for each in longer if each.likelihood >= least and each.tokens[-1] != _END]
            if not paths:
                break
        return [
            Transcript(self._tokenizer.decode(each.tokens).strip(), math.exp(each.likelihood))
            for each in sorted(ended + paths, key=lambda each: -each.likelihood)
        ]

    def _decode(self, encoded: Sound, paths: list[_Path], past: _Past) -> tuple[Sound, _Past]:
        """Each path's scores for its next token, and what the model has worked out so far."""
        is_first, parents = past is self._nothing_past, [each.parent for each in paths]
        given = {
            "input_ids": np.array([each.tokens[-1:] for each in paths]),
            "encoder_hidden_states": encoded,
            "use_cache_branch": np.array([not is_first]),
        }
        # Its part about the sound comes only the first time, and all paths share it.
        own = {name: each[parents] for name, each in past.items() if ".decoder." in name}
        logits, *present = self._decoder.run(None, given | past | own)
        new = {name: each for name, each in zip(past, present, strict=True) if is_first or name in own}
        if is_first:
            # It often takes one short word for no speech at all.
            logits[:, :, _END] = -np.inf
        return logits[:, -1], past | new


def _likeliest_after(paths: list[_Path], scores: Sound, count: int) -> list[_Path]:
    scores = scores - scores.max(axis=1, keepdims=True)
    scores -= np.log(np.exp(scores).sum(axis=1, keepdims=True))
    scores += [[each.likelihood] for each in paths]
    best = np.argpartition(scores, -count, axis=None)[-count:]
    return [
        _Path([*paths[parent].tokens, token], float(scores[parent, token]), parent)
        for parent, token in (divmod(int(each), scores.shape[1]) for each in best)
    ]
