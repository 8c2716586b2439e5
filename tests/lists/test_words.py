import pytest

from blackletter.lists.words import folded


@pytest.mark.parametrize("written", ["Ghoul", "GHOÛL", "𝔊𝔥𝔬𝔲𝔩", "Ｇｈｏｕｌ"])
def test_a_name_is_found_however_it_is_lettered(written):
    assert folded(written) == "ghoul"
