"""The manual's examples, run as they are written."""

import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf8"), re.S | re.M)


def shell(script, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(
        ["bash", "-ec", script], cwd=folder, env={**os.environ, "PATH": path}, check=True
    )


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    (tmp_path / "assets").symlink_to(ROOT / "assets")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "page",
    ["README.md", "docs/components.md", "docs/analyze.md", "docs/report.md", "docs/formats.md"],
)
def test_python_examples_print_what_they_say(page, workspace, capsys):
    examples = blocks(page, "python")
    assert examples
    for example in examples:
        exec(example, {})
        printed = capsys.readouterr().out.splitlines()
        if promised := re.findall(r"^# (.*)", example, re.M):
            assert printed == promised


def test_the_demo_and_the_readmes_command(workspace):
    demo = re.search(r"\$\(BIN\)/(spacy-absa .*?)\n\n", (ROOT / "Makefile").read_text(), re.S)[1]
    [command] = [block for block in blocks("README.md", "sh") if "spacy-absa analyze" in block]
    shell(f"{demo}\n{command}", workspace)
    for page in ("demo/report.html", "report.html"):
        assert "breakfast" in (workspace / page).read_text("utf8")


def test_the_guide_goes_from_a_spreadsheet_to_a_wheel(workspace):
    (workspace / "labels.csv").write_text(blocks("docs/training.md", "csv")[0])
    shell(blocks("docs/training.md", "sh")[0], workspace)
    assert "blade,negative" in (workspace / "findings.csv").read_text("utf8")
    [wheel] = workspace.glob("en_garden-1.0.0/dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        metadata = archive.read("en_garden-1.0.0.dist-info/METADATA").decode()
    assert re.search(r"Requires-Dist: spacy[-_]absa", metadata)
