"""The user's own themes, from a table of terms."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from spacy_absa.analysis.grouping import singulars, spelling_key, tidy
from spacy_absa.errors import InputError
from spacy_absa.tables import Row, column_key, read_table

_TERM_COLUMNS = ("term", "terms", "aspect", "aspects", "keyword", "keywords", "word", "words")
_THEME_COLUMNS = ("theme", "themes", "category", "categories", "topic")
_MAX_TERM_WORDS = 8
_LAYOUT = (
    'Start the file with the header "term,theme", then put each pair on a row: "pillow,Sleep".'
)


class Themes:
    def __init__(self, theme_by_key: Mapping[str, str]) -> None:
        self.names = list(dict.fromkeys(theme_by_key.values()))
        # The term "towels" also covers "towel", unless that is a term itself.
        self._by_key = {
            singular: theme for key, theme in theme_by_key.items() for singular in singulars(key)
        } | dict(theme_by_key)

    def assign(self, names: Mapping[str, str]) -> dict[str, str]:
        """The theme of each aspect that has one, given each spelling's aspect.

        The longest term that ends the aspect decides: "pool staff" goes where "staff" does.
        """
        matches: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for spelling, name in names.items():
            matches[name] += self._matches(spelling)
        return {name: max(found)[1] for name, found in matches.items() if found}

    def _matches(self, spelling: str) -> Iterator[tuple[int, str]]:
        words = spelling.split()
        endings = (" ".join(words[-n:]) for n in range(1, min(len(words), _MAX_TERM_WORDS) + 1))
        for key in map(spelling_key, {spelling, *endings}):
            for form in (key, *singulars(key)):
                if form in self._by_key:
                    yield len(key), self._by_key[form]
                    break


def read_themes(path: Path) -> Themes:
    """Read a CSV, TSV or XLSX file with a column of terms and a column of themes."""
    theme_by_key: dict[str, str] = {}
    first_line: dict[str, int] = {}
    names: dict[str, str] = {}
    for row in read_table(path, _TERM_COLUMNS + _THEME_COLUMNS):
        terms, theme = _cell(row, _TERM_COLUMNS, path), tidy(_cell(row, _THEME_COLUMNS, path))
        if bool(terms) != bool(theme):
            empty = "theme" if terms else "term"
            raise InputError(f"{row.place}: the {empty} is empty. Fill it in or remove the row.")
        theme = names.setdefault(spelling_key(theme), theme)
        for term in filter(None, map(tidy, terms.replace(";", ",").split(","))):
            key = spelling_key(term)
            first_line.setdefault(key, row.line)
            if theme_by_key.setdefault(key, theme) != theme:
                raise InputError(
                    f"{row.place}: {term!r} is in {theme!r}, but line {first_line[key]} puts it "
                    f"in {theme_by_key[key]!r}. Keep one of the two."
                )
    if not theme_by_key:
        raise InputError(f"{path} has no terms. {_LAYOUT}")
    return Themes(theme_by_key)


def _cell(row: Row, columns: tuple[str, ...], path: Path) -> str:
    cells = {column_key(name): cell for name, cell in row.cells.items()}
    for column in columns:
        if column in cells:
            return cells[column].strip()
    raise InputError(f"{path} has no {columns[0]!r} column. {_LAYOUT}")
