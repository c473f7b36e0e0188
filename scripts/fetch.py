"""Gather the corpora that project.yml lists, from their URLs or a local folder, and check them.

`spacy project assets` carries on after a wrong checksum or a failed download. This stops.
"""

import hashlib
from pathlib import Path
from urllib.request import urlopen

import srsly
import typer

from spacy_absa.files import atomic_output

DOWNLOADS = Path("assets/downloads")


def main(project: Path = Path("project.yml"), source: str = "web") -> None:
    """`source` is "web", or a folder laid out like assets/downloads."""
    for asset in srsly.read_yaml(project)["assets"]:  # type: ignore[call-overload, index]
        destination = project.parent / asset["dest"]
        if source != "web":
            origin = str(Path(source) / Path(asset["dest"]).relative_to(DOWNLOADS))
            data = Path(origin).read_bytes()
        elif destination.exists():
            origin, data = str(destination), destination.read_bytes()
        else:
            origin = asset["url"]
            print(f"Downloading {origin}")
            with urlopen(origin, timeout=60) as response:
                data = response.read()
        checksum = hashlib.md5(data, usedforsecurity=False).hexdigest()
        if checksum != asset["checksum"]:
            raise SystemExit(
                f"{origin} has the checksum {checksum}, and project.yml expects "
                f"{asset['checksum']}. Replace it with the file at {asset['url']}"
            )
        with atomic_output(destination) as temporary:
            temporary.write_bytes(data)


if __name__ == "__main__":
    typer.run(main)
