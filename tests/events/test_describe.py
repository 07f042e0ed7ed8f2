import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from timeloom_core.analysis.english import EnglishAnalyser
from timeloom_timeline.events.context import LONGEST
from timeloom_timeline.events.describe import describe

analyse = EnglishAnalyser.load().analyse


def described(marked):
    """The text, and a description of each word marked with a star."""
    text = marked.replace("*", "")
    offsets = [star.start() - count for count, star in enumerate(re.finditer(r"\*", marked))]
    tokens = analyse(text)
    return text, describe(text, tokens, [tokens.starts.index(offset) for offset in offsets])


FACTUALITY = {
    "asserted": """
        She *managed to *sell the house.
        He not only *signed the deal but also *paid for it.
        They did not *leave until noon.
        She had to *cancel the trip.
        He did not eat, but *drank two coffees.
        She had not slept and *fainted at work.
        The minister *said nobody was hurt.
        Police *said no arrests were made.
        The scan *showed no fracture.
        The firm, which *opened in 1990, will close.
        He will not discuss the *merger.
        She did not know that he had *left.
        He did not deny that he *took it.
        No fewer than ten people *died.
        He would later *resign.
        She could *hear the bells.
        You *paid, didn't you?
        If it rains, we will stay; she *booked the hall in May.
        He *said he'd *seen it.
        Germany *invades Poland in September 1939.
        She *plans to leave tomorrow.
        They will investigate the *crash.
        He should not have *gone.
        The strike was called off after the *talks.
        No fever. *Admitted on Monday with a *cough.
        Nobody knows why she *left.
        She did not attend because she *missed the train.
        The man who never smiled *won the prize.
        Although he did not agree, he *signed.
        She refused to pay and *left.
        Denies chest pain but *reports *nausea.
        He was forced to *resign.
        She was able to *walk.
        With no warning, the roof *collapsed.
        No one was hurt when the bus *overturned.
        Will Smith *arrived on Monday.
        She could not help *laughing.
        The *attack could have been prevented.
        He *left, and who could blame him?
    """,
    "negated": """
        Patient denies *nausea, *vomiting, or *diarrhea.
        At no point did she *agree.
        On Monday no one *came.
        He has yet to *respond.
        The *launch, scheduled for Friday, was cancelled.
        There is no evidence that he *took the money.
        She did not *sign the deal.
        He has never been *charged.
        The patient denies chest *pain, *fever or *vomiting.
        There was no evidence of *bleeding.
        CT was negative for *embolism.
        They failed to *reach a deal.
        He refused to *pay or *leave.
        The *match was cancelled.
        They called off the *strike.
        He left without *paying.
        Nobody was *hurt.
        No one was *hurt.
        None of the passengers *died.
        He said that no charges were *filed.
        She had not *eaten or *slept.
        She did not *call, *write or *visit.
        He neither *confirmed nor *denied it.
        He denied *taking the money.
        The storm prevented them from *sailing.
        She was unable to *attend.
        He was too ill to *travel.
        The boat nearly *sank.
        They did not manage to *escape.
        It no longer *works.
        She should have *called.
        He did not need *surgery.
        The company won't *appeal.
        She did not, however, *resign.
        Nor did he *apologise.
        SHE DID NOT *SIGN THE DEAL.
        i didnt *get the email
        She was not arrested or *charged.
        *Pneumonia was ruled out.
    """,
    "planned": """
        She will *sign the deal and *fly home.
        The planned *merger worries the staff.
        The Tenant shall *pay the rent.
        He is due to *appear on Monday.
        We are going to *move.
        The bridge is to be *demolished.
        She promised to *call.
        He said he would *resign.
        Please *send the file.
        *Call me when you *arrive.
        She *leaves tomorrow.
        The board *meets on Friday.
        The *hearing is scheduled for May.
        The *vote will take place in June.
        The *wedding is on Saturday.
        Once it is *approved, we will start.
        The court ordered him to *pay.
        It will not *open until May.
        They recommend that the child *return home.
        Plan: *repeat the scan.
        Let's *meet at noon.
        She will, of course, *attend.
    """,
    "possible": """
        Cannot rule out *infection.
        Were she to *resign, he would take over.
        She may *resign.
        She may not *come.
        If it *rains, we might *stay.
        Unless he *pays, they will *sue.
        She would have *won.
        Had she *known, she would have *left.
        Should it *rain, the fair moves indoors.
        He allegedly *stole the car.
        They hope to *reopen.
        He tried to *escape.
        Police suspect that the fire was *started deliberately.
        The indictment alleges that he *bribed an inspector.
        He was accused of *taking bribes.
        There is a risk of *infection.
        A possible *stroke was noted.
        Perhaps she *left.
        He is believed to have *drowned.
        We will go, provided that she *agrees.
        In the event that the Buyer *defaults, the deposit is lost.
    """,
    "questioned": """
        Did she *sign the deal?
        Has the parcel *arrived?
        Why didn't you *call?
        Who *took the money?
        Did the rash *appear on Monday?
        They asked whether he had *paid.
        She wondered if he had *left.
        "Will you *come?" she said.
        Was anyone *hurt or *killed?
    """,
}
SENTENCES = [
    (line.strip(), factuality)
    for factuality, lines in FACTUALITY.items()
    for line in lines.strip().splitlines()
]


@pytest.mark.parametrize(("marked", "factuality"), SENTENCES)
def test_factuality(marked, factuality):
    assert {description.factuality for description in described(marked)[1]} == {factuality}


@pytest.mark.parametrize(
    ("marked", "attributes"),
    [
        ("She *left.", "PAST NONE POS"),
        ("She had not *left.", "PAST PERFECTIVE NEG"),
        ("She has been *waiting.", "PRESENT PERFECTIVE_PROGRESSIVE POS"),
        ("It is being *built.", "PRESENT PROGRESSIVE POS"),
        ("It has been *built.", "PRESENT PERFECTIVE POS"),
        ("She was *ill.", "PAST NONE POS"),
        ("They won't *pay.", "FUTURE NONE NEG"),
        ("They would have *paid.", "NONE PERFECTIVE POS"),
        ("She had packed and *left.", "PAST PERFECTIVE POS"),
        ("She failed to *pay.", "INFINITIVE NONE POS"),
        ("She left, *slamming the door.", "PRESPART NONE POS"),
        ("She read a letter *written by him.", "PASTPART NONE POS"),
        ("There was no *response.", "NONE NONE NEG"),
        ("Did she *leave?", "PAST NONE POS"),
    ],
)
def test_tense_aspect_and_polarity(marked, attributes):
    [description] = described(marked)[1]
    assert list(description[:3]) == attributes.split()


@pytest.mark.parametrize(
    ("marked", "context"),
    [
        ("It rained. She *resigned on Friday. He stayed.", "She resigned on Friday."),
        ("Ann *left in May, and Bob stayed.", "Ann left in May"),
        ("Ann left in May, and Bob *stayed.", "Bob stayed."),
        ("Ann left; Bob *stayed.", "Bob stayed."),
        ("Ann packed her bags and *left.", "Ann packed her bags and left."),
        ("After Ann *left, Bob called the police.", "After Ann left"),
        ("If Ann leaves, Bob will *stay.", "If Ann leaves, Bob will stay."),
        ("Bob denied that he had *left.", "Bob denied that he had left."),
        ("We met the captain, who had *retired.", "the captain, who had retired."),
        ("The ship, a tanker, *sank.", "The ship, a tanker, sank."),
        ("The man who called was *arrested.", "The man who called was arrested."),
        ("She left after the *meeting.", "She left after the meeting."),
        ('"We won," the coach *said.', '"We won," the coach said.'),
        ("No fever\n*Admitted on Monday\nWalks well", "Admitted on Monday"),
        ("10:02 disk not found\n10:05 node *restarted\n10:09 all well", "10:05 node restarted"),
    ],
)
def test_context(marked, context):
    text, [description] = described(marked)
    assert text[slice(*description.context)] == context


def test_wrapping_lines_changes_nothing():
    marked = " ".join(sentence for sentence, _ in SENTENCES if sentence[-1] in ".?")
    _, plain = described(marked)
    _, wrapped = described("\n".join(textwrap.wrap(marked, 30)))
    assert wrapped == plain


@pytest.mark.parametrize(
    "unit", ["if he said that ", "to try ", "and ran ", "word ", "x" + " " * 400]
)
def test_an_endless_sentence_gives_short_contexts(unit):
    tokens = analyse(text := unit * 300)
    descriptions = describe(text, tokens, range(len(tokens) - 1, -1, -1))
    assert max(end - start for start, end in (d.context for d in descriptions)) <= LONGEST


@pytest.mark.parametrize("unit", ["trying ", "when goes ", "to try "])
def test_a_long_chain_of_verbs_is_followed_safely(unit):
    tokens = analyse(text := unit * 200)
    assert len(describe(text, tokens, [199])) == 1


WORDS = sorted(
    {word for sentence, _ in SENTENCES for word in analyse(sentence).words} | {"\n", "("}
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(WORDS), max_size=25), st.randoms())
def test_any_token_of_any_text_lies_in_its_context(words, random):
    tokens = analyse(text := " ".join(words))
    heads = random.choices(range(len(tokens)), k=len(tokens))
    for head, description in zip(heads, describe(text, tokens, heads), strict=True):
        start, end = description.context
        assert start <= tokens.starts[head] < tokens.ends[head] <= end
