from unittest.mock import Mock

import pytest
from huggingface_hub.errors import GatedRepoError, RepositoryNotFoundError

from segcli import SegError
from segcli.models.locating import locate


@pytest.fixture
def download(tmp_path, monkeypatch):
    """Replace the Hub by a mock, and work in a folder that holds `models/`."""
    (tmp_path / "models").mkdir()
    monkeypatch.chdir(tmp_path)
    mock = Mock(return_value=str(tmp_path))
    monkeypatch.setattr("huggingface_hub.snapshot_download", mock)
    return mock


@pytest.mark.parametrize("name", ["models/mine", "other/mine/", "mine/", "./mine", "other/a.pt"])
def test_a_mistyped_folder_is_not_sent_to_the_hub(download, name):
    with pytest.raises(SegError, match="no such model"):
        locate(name)
    download.assert_not_called()


@pytest.mark.parametrize(
    ("name", "repository", "revision"),
    [
        ("owner/name", "owner/name", None),
        ("owner/name@v1.0", "owner/name", "v1.0"),
        ("owner/name@refs/pr/1", "owner/name", "refs/pr/1"),
        ("models/mine@main", "models/mine", "main"),
    ],
)
def test_every_file_comes_from_the_pinned_revision(download, name, repository, revision):
    locate(name)
    asked = {(call.args[0], call.kwargs["revision"]) for call in download.call_args_list}
    assert asked == {(repository, revision)}


@pytest.mark.parametrize("error", [GatedRepoError, RepositoryNotFoundError])
def test_a_gated_or_private_model_says_to_log_in(download, error):
    download.side_effect = error("401", response=Mock(headers={}))
    with pytest.raises(SegError, match="owner/name: .*hf auth login"):
        locate("owner/name")
