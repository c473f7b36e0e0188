"""Our BERT-family encoder: trained in torch, served by ONNX Runtime."""
