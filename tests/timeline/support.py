MODELS = ["hybrid", "tl2rtl", "c-tlm", "s-tlm"]


def by_word(timeline):
    return {entity.text: entity for entity in (*timeline.events, *timeline.timexes)}


def spans(text, *words):
    """Entities for a request, each with its own word as its id."""
    return [{"id": w, "start": text.index(w), "end": text.index(w) + len(w)} for w in words]


def link(source, relation, target, **more):
    return {"source": source, "target": target, "relation": relation, **more}


def pairs(links):
    return [{"source": each["source"], "target": each["target"]} for each in links]
