import pytest

from gcwsim.errors import InputError
from gcwsim.games import GAMES

PLAYER = GAMES["greece"].players[0]


def read(folder, text):
    (folder / "mine.toml").write_bytes(text.encode())
    return PLAYER.load(folder / "mine.toml")


def test_a_file_as_people_type_it_reads_as_a_clean_one(tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "base.toml").write_text("[weights]\nreserve = 77\n")
    clean = 'extends = "old/base.toml"\nforbid = ["break_down"]\n[weights]\nterror = -1.5\n'
    typed = (
        "\ufeffextends = 'old\\base.toml'\r\nside = 'Government '\r\n"
        'forbid = ["Break down"]\r\n[weights]\r\nterror = "-1.5"\r\n'
    )
    policy = read(tmp_path, typed)
    assert policy == read(tmp_path, clean)
    assert (policy.weights["reserve"], policy.weights["terror"]) == (77, -1.5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "sets nothing"),
        ("reserve = 20", r"put it under \[weights\]"),
        ('[weights]\nforbid = ["civic"]', r"move it above \[weights\]"),
        ('[weights]\nterror = "1,5"', "must be a number"),
        ("[weights]\nterror = nan", "must be from"),
        ('side = "dse"', "is for dse"),
        ('extends = "mine.toml"', "cycle"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text)
