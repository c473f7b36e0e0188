"""Small real models, trained once for the whole run."""

import json
from pathlib import Path

import pytest
import spacy
from hypothesis import settings
from thinc.api import fix_random_seed
from tiny import examples_for, tiny_pipeline, train_on

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("quick")

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def trained():
    """Both components, each on its own embedding, overfitted to `tiny.MARKUP`. Don't change it."""
    fix_random_seed(0)
    nlp = tiny_pipeline()
    return train_on(nlp, examples_for(nlp))


@pytest.fixture(scope="session")
def bundled():
    nlp = spacy.blank("en")
    nlp.add_pipe("absa_dual_crf")
    nlp.add_pipe("absa_stepwise_holder")
    return nlp


@pytest.fixture(scope="session")
def tiny_roberta(tmp_path_factory):
    """A checkpoint with RoBERTa's architecture and kind of tokenizer, and random weights."""
    from tokenizers import ByteLevelBPETokenizer
    from transformers import RobertaConfig, RobertaModel, RobertaTokenizer

    folder = tmp_path_factory.mktemp("roberta")
    bpe = ByteLevelBPETokenizer()
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    bpe.train([str(ROOT / "assets/corpus/hotels.txt")], 800, 2, False, special)
    model = json.loads(bpe.to_str())["model"]
    merges = [tuple(merge) for merge in model["merges"]]
    RobertaTokenizer(model["vocab"], merges, model_max_length=512).save_pretrained(folder)
    fix_random_seed(0)
    config = RobertaConfig(
        vocab_size=800,
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=514,
    )
    RobertaModel(config).save_pretrained(folder)
    return str(folder)
