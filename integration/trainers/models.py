"""A real tokenizer with Qwen's chat templates, and a model small enough for a training step on a CPU."""

from importlib.metadata import distribution

from transformers import AutoTokenizer, Qwen3Config, Qwen3ForCausalLM


def qwen_template(name):
    """TRL ships these unchanged."""
    return distribution("trl").locate_file(f"trl/chat_templates/{name}.jinja").read_text()


def tokenizer(retrain_on=None):
    """A step's cost goes with the vocabulary, which `retrain_on` cuts down to what some texts need."""
    loaded = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct", model_max_length=10**6)
    if retrain_on:
        loaded = loaded.train_new_from_iterator(retrain_on, 2000, show_progress=False)
    loaded.add_tokens(["<think>", "</think>", "<tool_call>", "</tool_call>", "<tool_response>", "</tool_response>"])
    loaded.pad_token = "<|endoftext|>"
    loaded.chat_template = qwen_template("qwen3")
    return loaded


def save_model(folder, words):
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "head_dim": 8}
    heads = {"num_attention_heads": 1, "num_key_value_heads": 1}
    marks = {"eos_token_id": words.eos_token_id, "pad_token_id": words.pad_token_id}
    config = Qwen3Config(vocab_size=len(words), max_position_embeddings=65536, **sizes, **heads, **marks)
    Qwen3ForCausalLM(config).save_pretrained(folder)
    words.save_pretrained(folder)
    return str(folder)
