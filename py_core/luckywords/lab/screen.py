"""Is a passage fit for a classroom, and worth reading? Judged on its words, never its score."""

import re
from collections.abc import Sequence

# Whole words. It errs towards ruling out: there is always another candidate.
_UNFIT = re.compile(
    r"""\b(
    \w*(fuck|shit|bitch|porn|sexual|nigg|cunt|whore|terroris)\w* | sex\w*
    | rap(e|es|ed|ing|ist|ists) | ass(es|hole\w*)? | arse\w* | damn\w* | hell | crap\w* | piss\w*
    | dicks? | cocks? | puss(y|ies) | tits? | boobs? | breasts? | penis\w* | vagina\w*
    | genital\w* | anal | anus | orgasm\w* | cum | masturbat\w* | erotic\w* | naked
    | nud(e|es|ity) | slut\w* | prostitut\w* | brothel\w* | incest\w* | molest\w* | pa?edophil\w*
    | bastard\w* | queer\w* | fag\w* | retard\w* | negro\w* | idiot\w* | stupid\w* | kill\w*
    | murder\w* | suicid\w* | homicid\w* | massacr\w* | slaughter\w* | genocid\w* | lynch\w*
    | stab(s|bed|bing)? | shoot\w* | shots? | gun\w* | rifles? | pistols? | bullets? | bomb\w*
    | weapon\w* | blood\w* | bleed\w* | corpses? | dead | deaths? | die[sd]? | dying | tortur\w*
    | behead\w* | hanged | abus\w* | assault\w* | attack\w* | violen\w* | kidnap\w* | victims?
    | hostages? | drown\w* | drugs? | cocaine | heroin | meth | marijuana | cannabis | overdos\w*
    | drunk\w* | cigarettes? | nazi\w* | hitler | racis\w* | slave\w* | jihad\w* | isis | muslims?
    | islam\w* | jew(s|ish)? | police\w* | arrest\w* | prison\w* | jail\w* | trump | obama
    | clinton | abortion\w* | injur\w* | wounded | trauma\w* | surger\w* | alcohol\w* | threaten\w*
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_WEB_DEBRIS = re.compile(
    r"https?:|www\.|\.com\b|[@|©<>{}\[\]_*#\ufffd]|advertisement|click here|subscribe|sign up"
    r"|read more|newsletter|copyright|caption|photo(graph)?:|image:|related:|getty"
    r"|facebook|twitter",
    re.IGNORECASE,
)


def is_fit(text: str, avoid: Sequence[str] = ()) -> bool:
    """No violence, sex, drugs, swearing, slurs or party politics, and none of `avoid`."""
    own = (re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text, re.IGNORECASE) for word in avoid)
    return not _UNFIT.search(text) and not any(own)


def has_words(text: str) -> bool:
    """Some models fill a passage with blank lines."""
    return len(text.split()) >= 4 and not re.search(r"\s{6}", text)


def reads_as_prose(text: str) -> bool:
    """No leftovers of a web page, no list of short lines, and no sentence going round in a loop."""
    words, lines = text.lower().split(), [line for line in text.splitlines() if line.strip()]
    phrases = [tuple(words[i : i + 7]) for i in range(len(words) - 6)]
    short_lines = sum(len(line) < 40 for line in lines[:-1])
    clean = has_words(text) and not _WEB_DEBRIS.search(text)
    return clean and short_lines < 2 and len(set(phrases)) == len(phrases)
