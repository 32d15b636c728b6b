"""Small models with random weights, for tests that are about the plumbing."""

import torch
from transformers import AutoModelForCausalLM, GPT2Config, LlamaConfig

from luckywords.generate import Sampler

SIZES = {"vocab_size": 500, "bos_token_id": 0, "eos_token_id": 0, "initializer_range": 0.2}
CONFIGS = {
    "gpt2": lambda: GPT2Config(n_layer=2, n_head=2, n_embd=32, **SIZES),
    "llama": lambda: LlamaConfig(
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        hidden_size=32,
        intermediate_size=64,
        **SIZES,
    ),
}
ROWS = [[5, 6, 7, 8, 9, 10], [11], [12, 13, 14]]


def tiny_model(kind="gpt2"):
    torch.manual_seed(0)
    return AutoModelForCausalLM.from_config(CONFIGS[kind]()).eval()


def written(model, mark, tokens=12, top_k=50, fuse=False, progress=lambda _: None):
    return Sampler((model, None), fuse=fuse).write(
        ROWS, mark, tokens, range(3), 1.0, top_k, progress
    )[0]
