"""Joining phrases by `and`, `or` and `not`."""

from itertools import pairwise

from muster.engine import facts
from muster.errors import MusterError, quoted
from muster.wants.conditions import read_condition
from muster.wants.prose.alternatives import SINGLE, Alternatives, group_of
from muster.wants.prose.doubts import Doubts
from muster.wants.prose.grammar import Grammar
from muster.wants.prose.needs import Need, Needs, any_of, none_of, written
from muster.wants.prose.phrase import Phrase

# "not" reaches over these to what it turns round: "has never been in the Cavalry".
SLIGHT = ("light", "article", "open", "close", "former", "one_of")


def as_served(phrase: Phrase) -> Needs:
    if phrase.kind == "need" and phrase.need.group == "branch":
        return [[Need(f"served {phrase.need.name}", "served")]]
    return phrase.needs or []


def as_former(phrase: Phrase) -> Phrase:
    return phrase._replace(meaning="former") if phrase.need.group in ("branch", "ranks") else phrase


def with_lists_as_or(phrases: list[Phrase]) -> list[Phrase]:
    """Puts "or" between the items of a list such as "one of Medical, Recon and Tactics"."""
    joined = list(phrases)
    for start in (place for place, each in enumerate(phrases) if each.kind == "one_of"):
        items = [place for place in range(start, len(phrases)) if phrases[place].needs is not None]
        for one, other in pairwise(items):
            links = [
                place for place in range(one + 1, other) if phrases[place].kind in ("comma", "and", "or")
            ]
            if not links or group_of(phrases[one]) != group_of(phrases[other]):
                break
            joined[links[-1]] = phrases[links[-1]]._replace(kind="or")
            if phrases[links[-1]].kind != "comma":
                break
    return joined


class Joiner:
    """Takes phrases whose roles have been given their needs. One with no needs holds a place, and adds nothing."""

    def __init__(self, grammar: Grammar, phrases: list[Phrase]) -> None:
        self.grammar = grammar
        self.choices: list[Alternatives] = []
        phrases = [
            self.as_or(phrases, place) if each.kind == "slash" else each for place, each in enumerate(phrases)
        ]
        phrases = with_lists_as_or(phrases)
        self.check_brackets(phrases)
        lead = ["start"]
        for phrase in phrases:
            if phrase.needs is not None:
                self.add(phrase, lead)
                lead = []
            else:
                self.check_small_word(phrase, lead)
                lead.append(phrase.kind)
        self.check_small_word(Phrase("comma", 0, 0), lead)
        Doubts(grammar, self.choices).check()

    def as_or(self, phrases: list[Phrase], place: int) -> Phrase:
        """A slash is "or" between two branches or two ranks. Between two skills, people mean either "or" or "and"."""
        sides = phrases[max(place - 1, 0) : place + 2 : 2]
        groups = {group_of(each) for each in sides}
        if len(sides) < 2 or (len(groups) == 2 and groups & set(SINGLE)):
            return phrases[place]._replace(kind="comma")
        if not groups <= set(SINGLE):
            whole = quoted(self.grammar.typed(sides[0]._replace(past=sides[1].past)))
            raise MusterError(f'{whole} could mean both or either. Write "and" or "or".')
        return phrases[place]._replace(kind="or")

    def check_brackets(self, phrases: list[Phrase]) -> None:
        kinds = " ".join(
            "need" if each.needs is not None else each.kind
            for each in phrases
            if each.kind not in ("light", "article", "idle")
        )
        for before, bracketed in pairwise(kinds.split("open")):
            inside, _, after = bracketed.partition("close")
            several = inside.count("need") > inside.count("or") + 1
            if several and (before.split()[-1:] in (["or"], ["not"]) or after.split()[:1] == ["or"]):
                raise MusterError('"or" and "not" take single conditions, not several in brackets.')

    def check_small_word(self, phrase: Phrase, lead: list[str]) -> None:
        if "not" in lead and phrase.kind not in SLIGHT:
            raise MusterError(
                f'Cannot tell what is ruled out{self.place_of(phrase)}. Put a condition straight after "no" or "not".'
            )
        if "or" in lead and phrase.kind not in (*SLIGHT, "not", "idle"):
            raise MusterError(f'"or" needs a condition on each side{self.place_of(phrase)}.')

    def place_of(self, phrase: Phrase) -> str:
        return "" if phrase.kind == "comma" else f", at {quoted(self.grammar.typed(phrase))}"

    def add(self, phrase: Phrase, lead: list[str]) -> None:
        if "then" in lead and self.choices:
            earlier = self.choices[-1].phrases
            earlier[0] = as_former(earlier[0])
        if "or" not in lead:
            if "former" in lead:
                phrase = as_former(phrase)
            # "served in the Cavalry and the Infantry"
            after_served = any(last.group == "served" and not last.negations[0] for last in self.choices[-1:])
            both = after_served and "both" in self.grammar.typed(self.choices[-1].phrases[0]).lower()
            if after_served and (both or lead in (["and", "light"], ["and", "light", "light"])):
                phrase = phrase._replace(needs=as_served(phrase))
            self.choices.append(Alternatives(phrase, lead))
            return
        if not self.choices or "pronouns" in lead:
            raise MusterError(f'"or" needs a condition on each side{self.place_of(phrase)}.')
        last = self.choices[-1]
        last.phrases.append(phrase)
        last.negations.append("not" in lead)
        self.gather_list(last, "comma" in lead)

    def gather_list(self, last: Alternatives, comma_before_or: bool) -> None:
        """Makes one choice of "Cavalry, Infantry or Support", and of "Medical, Recon, or Tactics"."""
        if self.grammar.stat_line or any(group_of(each) != last.group for each in last.phrases):
            return
        while len(self.choices) > 1:
            before = self.choices[-2]
            adjoins = [kind for kind in last.lead if kind not in SLIGHT] == ["comma"]
            if not adjoins or before.group != last.group or len(before.phrases) > 1:
                return
            # "officer, Major or Colonel" and "Medical, Recon or Tactics" each make sense as two conditions.
            negated = before.negations[0] or any(last.negations)
            if not comma_before_or and (negated or not self.clash(before, last)):
                return
            last.phrases[:0], last.negations[:0], last.lead = before.phrases, before.negations, before.lead
            del self.choices[-2]

    def clash(self, one: Alternatives, other: Alternatives) -> bool:
        """Whether two choices of branch, or of rank, have nothing in common."""
        return one.group in ("branch", "rank") and self.allowed(one).isdisjoint(self.allowed(other))

    def allowed(self, choice: Alternatives) -> set[int]:
        words = self.grammar.scanner.lexicon.words
        needs = [need for phrase in choice.phrases for each in phrase.needs or [] for need in each]
        spans = [span for need in needs for span in read_condition(need.written(), words).spans]
        return {value % facts.GUARDS_TITLE for span in spans for value in range(span.low, span.high + 1)}

    def needs(self) -> Needs:
        """The conditions of the whole want."""
        return [condition for choice in self.choices for condition in self.needs_of(choice)]

    def needs_of(self, choice: Alternatives) -> Needs:
        sides = self.sharing(choice)
        negations = choice.negations
        if negations[0] and not all(negations):
            # "no DSM or VSM" means neither.
            return [condition for side in sides if side for condition in none_of(side)]
        kept = [
            none_of(side) if negated else side for side, negated in zip(sides, negations, strict=True) if side
        ]
        return any_of(kept) if kept else []

    def sharing(self, choice: Alternatives) -> list[Needs]:
        """Each alternative's needs, with what it takes from the others: a level, or "served"."""
        first = choice.phrases[0]
        served = first.need.group == "served" or (first.meaning == "former" and self.serves_elsewhere(choice))
        if first.meaning == "former" and first.need.group == "ranks" and self.is_now_officer(choice):
            return [[[Need("OCS", "school")]]]
        levels = self.shared_levels(choice)
        sides = []
        for phrase in choice.phrases:
            need, needs = phrase.need, phrase.needs or []
            if served and need.group == "branch":
                needs = as_served(phrase)
            elif phrase.kind == "need" and levels and need.group == levels[0].group and not need.number:
                needs = [[need._replace(sign=level.sign, number=level.number) for level in levels]]
            sides.append(needs)
        return sides

    def shared_levels(self, choice: Alternatives) -> list[Need]:
        """The level in "Leader or Tactics 2+" and "high STR or END" is both words'. "Tactics-2" is one word."""
        first, last = choice.phrases[0], choice.phrases[-1]
        giver = first if first.meaning == "degree" else last
        need = giver.need
        if any(choice.negations) or giver.kind != "need" or not giver.needs or need.number in ("", "0"):
            return []
        one_word = not need.sign and f"-{need.number}" in self.grammar.typed(giver)
        own = one_word or giver.meaning == "number first"
        shares = need.group == "characteristic" or (need.group == "skill" and not own)
        return giver.needs[0] if shares else []

    def is_now_officer(self, former: Alternatives) -> bool:
        """An "ex-enlisted captain" went through OCS."""
        others = [each for each in self.choices if each is not former and not any(each.negations)]
        commissioned = any(
            each.phrases[0].need.name == "OCS"
            or (each.group == "rank" and min(self.allowed(each)) > facts.OFFICER)
            for each in others
        )
        return commissioned and len(former.phrases) == 1 and max(self.allowed(former)) < facts.OFFICER

    def serves_elsewhere(self, former: Alternatives) -> bool:
        """An "ex-cavalry" soldier has left the army, unless the want says where they are now."""
        others = [each.phrases[0] for each in self.choices if each is not former and not each.negations[0]]
        return any(each.need.group == "branch" or written([each.need]) == "serving" for each in others)
