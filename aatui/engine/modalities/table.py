"""The modalities of the default method. Every screen and report shows whatever is listed here."""

from aatui.engine.modalities.characters import characters
from aatui.engine.modalities.punctuation import punctuation
from aatui.engine.modalities.rhythm import rhythm
from aatui.engine.modalities.skeleton import skeleton
from aatui.engine.modalities.streams import Family
from aatui.engine.modalities.syntax import tags
from aatui.engine.modalities.words import cased_tokens, tokens

MODALITIES = {
    family.name: family
    for family in (
        Family("character", characters, (4,), top=8000),
        Family("word", cased_tokens, (1,), top=6000),
        Family("phrase", tokens, (2,), top=4000),
        Family("skeleton", skeleton, (2,), top=2500),
        Family("syntactic", tags, (2,), top=1000),
        Family("punctuation", punctuation, (3,), top=600),
        Family("rhythm", rhythm, (2,), top=400),
    )
}
