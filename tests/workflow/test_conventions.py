from tiny import records

from scripts.distill.conventions import join, to_our_conventions, with_opinions_of


def one(markup):
    return records(markup)[0]


def test_determiners_pronouns_and_intensifiers_go():
    theirs = one("[The bed|T1] is [very soft|+1] and [it|T2] is [not very big|-2]")
    assert to_our_conventions(theirs) == one(
        "The [bed|T1] is very [soft|+1] and it is [not very big|-2]"
    )


def test_a_clause_as_expression_teaches_aspects_only():
    ours = to_our_conventions(one("The [bed|T1] [kept me up all night long|-1]"))
    assert ours.opinions is None
    assert ours.aspects == one("The [bed|A-] kept me up all night long").aspects


def test_opinions_move_between_spacings():
    merged = with_opinions_of(
        one("Oh, the [bed|A-] isn't soft."), one("Oh , the [bed|T1] [is n't soft|-1] .")
    )
    assert merged == one("Oh, the [bed|T1] [isn't soft|-1].")


def test_joining_moves_the_second_texts_labels():
    joined = join(one("[Nice|+1] [bed|T1]."), one("[Bad|-1] [tea|T1]."))
    assert joined == one("[Nice|+1] [bed|T1]. [Bad|-2] [tea|T2].")
