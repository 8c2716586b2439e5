import pytest

from campaigns.fields import Conflict, edited


@pytest.mark.parametrize(
    ("theirs", "mine", "both"),
    [
        ("a\nb\nc", "a\nB\nc", "a\nB\nc"),
        ("A\nb\nc", "a\nb\nC", "A\nb\nC"),
        ("a\nb\nc\nd", "z\na\nb\nc", "z\na\nb\nc\nd"),
        ("a\nc", "a\nb\nc\nd", "a\nc\nd"),
        ("a\nB\nc", "a\nB\nc", "a\nB\nc"),
    ],
)
def test_edits_to_different_lines_are_both_kept(theirs, mine, both):
    assert edited(theirs, "a\nb\nc", mine) == both


@pytest.mark.parametrize(
    ("theirs", "mine"), [("a\nX\nc", "a\nY\nc"), ("a\nb\nc\nX", "a\nb\nc\nY"), ("", "a\nY\nc")]
)
def test_edits_to_the_same_line_conflict(theirs, mine):
    with pytest.raises(Conflict) as conflict:
        edited(theirs, "a\nb\nc", mine)
    assert conflict.value.theirs == theirs
