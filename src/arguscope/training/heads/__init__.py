"""The three small networks over the encoder's word vectors: reviewer, judge and linker.

Each takes a padded batch with its `counts`, or one essay without them, as its ONNX export does.
A range is a first and a last index.
"""
