"""Values and bounds in the forms that tests compare."""

from timeloom_core.time.moments import Moment
from timeloom_core.time.values import stretch_of
from timeloom_core.wire.recognize import Bounds


def seconds(bound):
    return Moment.read(bound).seconds


def bounds(value, zone=None):
    found = stretch_of(value)
    return found and Bounds.of(found.in_zone(zone))


def extent(value):
    found = stretch_of(value)
    return found and (found.low.local, found.high.local)
