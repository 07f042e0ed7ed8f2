from pathlib import Path

from lxml import etree

SCHEMA = etree.XMLSchema(file=Path(__file__).with_name("tml.xsd"))


def assert_valid(xml):
    root = etree.fromstring(xml.encode())
    SCHEMA.assertValid(root)
    return root
