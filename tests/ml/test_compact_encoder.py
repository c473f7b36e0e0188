import pytest
import torch
from transformers import AutoModel, AutoTokenizer

from spacy_absa.ml.compact.graph import build_session
from spacy_absa.ml.compact.module import CompactEncoder
from spacy_absa.ml.storage import Weights

SENTENCES = [["The", "room", "was", "unbelievably", "clean", "."], ["Nice"], ["Bad", "bed"]]


@pytest.fixture(scope="module")
def encoder(tiny_roberta):
    return CompactEncoder.from_checkpoint(tiny_roberta, dropout=0.0).eval()


def test_packed_windows_equal_the_checkpoint_on_each_alone(encoder, tiny_roberta):
    tokenizer = AutoTokenizer.from_pretrained(tiny_roberta, add_prefix_space=True)
    reference = AutoModel.from_pretrained(tiny_roberta)
    expected = []
    for words in SENTENCES:
        pieces = tokenizer(words, is_split_into_words=True, return_tensors="pt")
        firsts = [pieces.word_ids().index(i) for i in range(len(words))]
        expected.append(reference(**pieces).last_hidden_state[0, firsts])
    windows = [window for words in SENTENCES for window in encoder.wordpieces.windows(words)]
    torch.testing.assert_close(encoder(windows), torch.cat(expected), atol=1e-4, rtol=0)


@pytest.mark.parametrize("int8", [False, True])
def test_the_onnx_graph_computes_what_torch_does(encoder, int8):
    session = build_session(Weights.from_bytes(encoder.to_bytes(int8=int8)))
    [window] = encoder.wordpieces.windows(SENTENCES[0])
    [rows] = session.run(None, {"ids": [window.ids], "firsts": window.firsts})
    torch.testing.assert_close(torch.tensor(rows[0]), encoder([window]), atol=0.05, rtol=0)


def test_a_special_tokens_name_is_just_text(encoder):
    [window] = encoder.wordpieces.windows(["</s>"])
    assert window.ids.count(window.ids[-1]) == 1
