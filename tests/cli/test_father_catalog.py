"""What `father` stores is true, and stays."""


def test_a_check_leaves_the_label_no_ancestor(lifesearch):
    assert (
        lifesearch("father", "o!", "-g", 3, "--rule", "B2/S:P4,1", "--json").json["status"] == "no-ancestor"
    )
    assert lifesearch("catalog", "check", "--repair").status == 0
    assert lifesearch("catalog", "list", "--origin", "mine", "--json").json["label"] == "no-ancestor"


def test_an_orphan_in_a_corner_does_not_get_the_father_that_it_has_elsewhere(lifesearch):
    for place in ("0,0", "-4,-4"):
        lifesearch("father", f"#CXRLE Pos={place}\nx = 1, y = 1, rule = B4/S:P9,9\no!", "--patch")
    entries = lifesearch("catalog", "list", "--origin", "mine", "--json").lines
    assert {each["label"]: each["father_of"] for each in entries} == {"father": [], "garden-of-eden": []}
