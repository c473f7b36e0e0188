import pytest

from spacy_absa.analysis.language import LanguageCheck

ENGLISH = "The room was clean, and the staff could not have been more helpful."
SPANISH = "La comida estaba muy buena y el servicio fue excelente."
CHINESE = "房间很干净，服务也很好。"


@pytest.mark.parametrize(
    "text",
    [
        ENGLISH,
        "",
        "meh",
        "5/5 👍👍👍👍👍",
        "ಠ_ಠ",
        "gr8 app no ads",
        "u no dat dis is wack",
        "𝓰𝓻𝓮𝓪𝓽 𝓯𝓸𝓸𝓭",
        "Flew LAS-SIN-DEL, cramped seats",
        "Tacos al pastor, pico de gallo, chili con carne: superb",
        "Loved el pollo con mole y las carnitas",
        "The 担担面和麻婆豆腐 was great",
        f"{SPANISH} {ENGLISH}",
    ],
)
def test_english_is_never_foreign(text):
    assert not LanguageCheck("en")(text)


@pytest.mark.parametrize(
    "text",
    [
        SPANISH,
        CHINESE,
        "Het eten was heerlijk en de bediening is ook erg vriendelijk.",
        "Das Zimmer war sehr sauber und das Personal ist freundlich.",
        "La chambre était très propre et le personnel est aimable.",
        "Очень хороший отель",
        "الفندق رائع",
    ],
)
def test_other_languages_are_foreign(text):
    assert LanguageCheck("en")(text)


@pytest.mark.parametrize(("lang", "own"), [("es", SPANISH), ("zh", CHINESE), ("ja", "スープ最高")])
def test_a_model_in_another_language(lang, own):
    assert not LanguageCheck(lang)(own)
    assert LanguageCheck(lang)(ENGLISH)


def test_a_multilingual_model_skips_nothing():
    assert not any(map(LanguageCheck("xx"), [ENGLISH, SPANISH, CHINESE]))
