from dataclasses import replace

from lifesearch.catalog.entry import Find
from lifesearch.catalog.records import records
from lifesearch.catalog.shipped import shipped_part


def test_only_what_eden_found_in_life_is_a_record():
    ours = next(each for each in shipped_part("no-ancestors") if each.depth == 2)
    given = replace(ours, id="given", defined=9, finds=(Find("import"), Find("orphan")))
    elsewhere = replace(ours, id="elsewhere", defined=9, rule="B36/S23")
    deeper = replace(ours, id="deeper", depth=5)
    found = [(each.key, each.ours, each.published) for each in records([given, elsewhere, ours, deeper])]
    assert found == [(ours.id, ours.defined, 474), ("deeper", ours.defined, None)]
