import hashlib

import pytest
import srsly

from scripts import fetch


@pytest.fixture
def project(tmp_path):
    asset = {
        "dest": "assets/downloads/set/train.txt",
        "url": (tmp_path / "local/set/train.txt").as_uri(),
        "checksum": hashlib.md5(b"right").hexdigest(),
    }
    srsly.write_yaml(tmp_path / "project.yml", {"assets": [asset]})
    (tmp_path / "local/set").mkdir(parents=True)
    return tmp_path


@pytest.mark.parametrize("from_url", [True, False])
def test_only_the_right_file_is_taken(project, from_url):
    source = "web" if from_url else str(project / "local")
    fetched = project / "assets/downloads/set/train.txt"
    (project / "local/set/train.txt").write_bytes(b"wrong")
    with pytest.raises(SystemExit, match=r"train\.txt has the checksum"):
        fetch.main(project / "project.yml", source)
    assert not fetched.exists()
    (project / "local/set/train.txt").write_bytes(b"right")
    fetch.main(project / "project.yml", source)
    assert fetched.read_bytes() == b"right"
