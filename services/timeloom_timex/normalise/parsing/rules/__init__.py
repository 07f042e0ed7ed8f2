"""The grammar of time expressions. At each word, the first rule that fits and accepts is used."""

from timeloom_timex.normalise.parsing.rules import clocks, counts, dates, periods, years

RULES = (
    *clocks.RULES, *periods.RULES, *counts.RULES, *dates.RULES, *years.RULES, *periods.LAST_RESORTS
)  # fmt: skip
