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
        Family("character", characters, (4,), 8000, "runs of four characters"),
        Family("word", cased_tokens, (1,), 6000, "words and marks, with their case"),
        Family("phrase", tokens, (2,), 4000, "pairs of words and marks"),
        Family("skeleton", skeleton, (2,), 2500, "pairs, with content words masked"),
        Family("syntactic", tags, (2,), 1000, "pairs of parts of speech"),
        Family("punctuation", punctuation, (3,), 600, "marks, spaces and capitals"),
        Family("rhythm", rhythm, (2,), 400, "lengths of the runs between marks"),
    )
}
