import json

from isocore.cli import console
from isocore.core.display.wording import with_labels


def test_a_user_s_word_in_backticks_is_no_flag(capsys):
    console.print_json({"words": [{"word": "`test`", "near": ["a `name=x` b"]}], "notes": ['Give "`out`" as `test`.']})
    printed = json.loads(capsys.readouterr().out)
    assert printed == {"words": [{"word": "`test`", "near": ["a `name=x` b"]}], "notes": ['Give "`out`" as --test.']}

    console.print_table(["Word"], [["`test`"], ["a, `train`, b"]])
    console.print_line('"`name`" is back, from `data`.vec.')
    assert "--" not in capsys.readouterr().out
    assert with_labels('"`out`" is not in the space.', {}) == '"`out`" is not in the space.'
