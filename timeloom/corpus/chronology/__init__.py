"""`timeloom chronology`: a matter of any size, of which only what is new is read."""
