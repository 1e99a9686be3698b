import shutil

import numpy as np
import onnx
import pytest
from onnx import numpy_helper

from segcli import SegError, Segmenter
from segcli.models.folder import NETWORK, bundled
from segcli.models.networks.loading import load_trainable
from segcli.models.weights import read_weights

MESSAGE = "the model has NaN or infinite weights"


def damaged(name, folder, rows):
    """Copy a bundled model, with NaN in these rows of its largest table of floats."""
    shutil.copytree(bundled()[name], folder)
    model = onnx.load(folder / NETWORK)
    tensors = [t for t in model.graph.initializer if t.data_type == onnx.TensorProto.FLOAT]
    tensor = max(tensors, key=lambda t: len(t.raw_data))
    table = numpy_helper.to_array(tensor).copy()
    table[rows] = np.nan
    tensor.raw_data = table.tobytes()
    onnx.save(model, folder / NETWORK)
    return folder


@pytest.mark.parametrize("name", ["provision", "sentence", "topic", "provision-bert"])
@pytest.mark.parametrize("rows", [slice(None), slice(1, None, 7)])
def test_a_folder_with_nan_weights_is_refused(tmp_path, bill, name, rows):
    folder = damaged(name, tmp_path / "model", rows)
    with pytest.raises(SegError, match=MESSAGE):
        Segmenter(model=folder)(bill)


@pytest.mark.parametrize("load", [load_trainable, lambda folder: Segmenter(model=folder)])
def test_one_nan_row_is_found_before_any_text_is_read(tmp_path, load):
    with pytest.raises(SegError, match=f"^{MESSAGE}"):
        load(damaged("provision", tmp_path / "model", 100))


def test_a_checkpoint_with_one_nan_row_is_not_converted(make_bert):
    network, folder = make_bert()
    network.bert.embeddings.word_embeddings.weight.data[-1] = np.nan
    network.save_pretrained(folder)
    with pytest.raises(SegError, match=MESSAGE):
        Segmenter(model=folder)


@pytest.mark.parametrize("name", bundled())
def test_weights_are_read_as_onnx_reads_them(name):
    path = bundled()[name] / NETWORK
    arrays = map(numpy_helper.to_array, onnx.load(path).graph.initializer)
    expected = np.concatenate([array.ravel() for array in arrays if array.dtype == np.float32])
    assert np.isfinite(expected).all()
    np.testing.assert_array_equal(np.concatenate(list(read_weights(path))), expected)
