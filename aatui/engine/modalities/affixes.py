"""Word prefixes and suffixes: from a list for English, and any three letters otherwise."""

import re

from aatui.engine.modalities.streams import Stream
from aatui.engine.modalities.word_parts import part_stream
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language

_PREFIXES = """ab ad after ambi ana ante anti arch auto be bene bi bio by circum co col com con
    contra cor counter de demi dia dis down dys em en epi equi ex extra fore geo hemi hetero homo
    hyper hypo il im in infra inter intra intro ir macro mal mega meta micro mid mini mis mono multi
    neo non ob off omni out over pan para per peri poly post pre pro proto pseudo quasi re retro se
    semi sub suc sup super sur sus sym syn tele trans tri ultra un under uni up with"""
_SUFFIXES = """able ably acy age al ally an ance ancy ant ar ard ary ate ated ation ative dom ed ee
    eer en ence ency ent eous er ern ers ery es ese esque ess est ette fold ful fully hood ial ian
    ible ibly ic ical ically ics ied ier ies iest ify ile ily ine ing ingly ings ion ions ious ise
    ised ish ism ist ists ite ity ive ively ize ized less let like ling logy ly ment ments most ness
    or ory our ous ously s ship sion some th tion tions tude ty ure ward wards ways wise y"""
_STEM = 3  # letters that must be left, so that "red" has neither "re" nor "ed"
_LETTERS = 3


def prefixes(analysis: Analysis, language: Language) -> Stream:
    return part_stream(analysis, _listed_prefixes if language.english else _beginnings)


def suffixes(analysis: Analysis, language: Language) -> Stream:
    return part_stream(analysis, _listed_suffixes if language.english else _endings)


def _listed_prefixes(words: list[str]) -> list[str]:
    return [prefix and f"{prefix}-" for prefix in _longest_openings(words, _PREFIXES)]


def _listed_suffixes(words: list[str]) -> list[str]:
    found = _longest_openings([word[::-1] for word in words], _SUFFIXES[::-1])
    return [suffix and f"-{suffix[::-1]}" for suffix in found]


def _longest_openings(words: list[str], openings: str) -> list[str]:
    choices = "|".join(sorted(openings.split(), key=len, reverse=True))
    return re.findall(rf"(?:({choices})(?=.{{{_STEM}}}))?.*\n", "\n".join([*words, ""]))


def _beginnings(words: list[str]) -> list[str]:
    return [f"{word[:_LETTERS]}-" if len(word) > _LETTERS else "" for word in words]


def _endings(words: list[str]) -> list[str]:
    return [f"-{word[-_LETTERS:]}" if len(word) > _LETTERS else "" for word in words]
