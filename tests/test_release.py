"""What users install: a wheel, built from the sdist."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_the_model_and_works_outside_the_checkout(tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    for folder in ("spacy_absa", "configs", "assets/corpus"):
        shutil.copytree(ROOT / folder, source / folder)
    for name in ("pyproject.toml", "MANIFEST.in", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    subprocess.run([sys.executable, "-m", "build", source, "-o", tmp_path], check=True)

    [wheel] = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 50_000_000
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(installed)
    package = {
        p.relative_to(ROOT) for p in (ROOT / "spacy_absa").rglob("*.*") if p.suffix != ".pyc"
    }
    assert {p.relative_to(installed) for p in installed.glob("spacy_absa/**/*.*")} == package
    assert len(list(installed.iterdir())) == 2  # The package and its metadata: no corpus.

    script = "import spacy_absa.cli as cli; print(cli.__file__); cli.app(['analyze', '-'])"
    output = subprocess.run(
        [sys.executable, "-c", script],
        input="The soup was delicious.",
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(installed), "HF_HUB_OFFLINE": "1"},
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    assert output.startswith(str(installed))
    assert '"positive"' in output
