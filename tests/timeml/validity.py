import re
from pathlib import Path

from lxml import etree

DTD = etree.DTD(Path(__file__).with_name("timeml.dtd"))
PREFIXES = {
    "e": ["eid", "eventID"],
    "ei": ["eiid", "eventInstanceID", "relatedToEventInstance"],
    "t": ["tid", "timeID", "relatedToTime", "anchorTimeID"],
    "l": ["lid"],
}


def assert_valid(xml):
    root = etree.fromstring(xml.encode())
    DTD.assertValid(root)
    for prefix, attributes in PREFIXES.items():
        for name in root.xpath("|".join(f"//@{attribute}" for attribute in attributes)):
            assert re.fullmatch(f"{prefix}[0-9]+", name)
    return root
