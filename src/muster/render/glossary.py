"""What the game's words mean under the rules in force: the `[glossary]` section, and what the tables say."""

import re
from collections.abc import Iterator
from functools import lru_cache

from muster.engine import facts
from muster.engine.tables import Branch, Tables
from muster.engine.throws import AUTO
from muster.english import capitalised, counted, listed, with_article, with_the
from muster.errors import printable
from muster.generate.questions import danger_in, special_duty
from muster.model.character import IN_FULL
from muster.render.rule_tables import about_skills
from muster.rules.rulebook import Rules, plain_section
from muster.spelling import fold, look_up

# A name, and one thing that it means. A name may mean several, as a skill and a school.
Meanings = Iterator[tuple[str, str]]


@lru_cache(maxsize=8)
def glossary_of(rules: Rules) -> dict[str, str]:
    """Each word's explanation, in alphabetical order."""
    section, tables = plain_section(rules, "glossary"), rules.tables
    terms, notes = section.get("terms", {}), section.get("names", {})
    meanings: dict[str, list[str]] = {term: [text] for term, text in terms.items()}
    for short, name in IN_FULL.items():
        if short in terms:
            meanings[name] = [f"{short} for short. {capitalised(terms[short].removeprefix(f'{name}: '))}"]
    for found in (skills(rules), ranks(tables), postings(tables), schools(tables), awards(tables)):
        for name, text in found:
            meanings.setdefault(name, [notes[name]] if name in notes else []).append(text)
    return {
        printable(word): printable(" ".join(dict.fromkeys(meanings[word])))
        for word in sorted(meanings, key=str.casefold)
    }


def explanation(typed: str, rules: Rules) -> str:
    """Raises MusterError, with the nearest words, if the glossary lacks this one."""
    entries = {word: f"{word}: {text}" for word, text in glossary_of(rules).items()}
    shapes = {
        re.sub(r"[0-9][0-9,]*", "#", word.casefold()): word for word in entries if not word[1:].isdigit()
    }
    # As on a record or in a throw: with a level, a plural or another number.
    forms = [
        typed,
        re.sub(r"-[0-9]+$|s$", "", typed),
        shapes.get(re.sub(r"[0-9][0-9,]*", "#", typed.casefold())),
    ]
    known = set(map(fold, entries))
    return look_up(next((form for form in forms if form and fold(form) in known), typed), entries, "word")


def skills(rules: Rules) -> Meanings:
    for name, about in about_skills(rules).items():
        yield name, f"A skill. {about}"
    for name in rules.document.get("possessions", {}):
        yield name, "You may be given one to keep when you leave."
    for table in rules.tables.service.skill_tables:
        if table.column is not None:
            taught = dict.fromkeys(rules.tables.names[gain.slot] for gain in table.column.cells)
            yield table.name, f"A table to roll on when you earn a skill. It has {listed([*taught], 'and')}."


def ranks(tables: Tables) -> Meanings:
    titles: dict[str, list[str]] = {}
    places: dict[str, str] = {}
    for ladder in tables.ladders:
        for grade, rank in ladder.ranks.items():
            is_officer, step = grade > facts.OFFICER, grade % facts.OFFICER
            top = (ladder.top_officer if is_officer else ladder.top_enlisted) % facts.OFFICER
            code = f"{'O' if is_officer else 'E'}{step}"
            place = f"step {step} of {top} {'for officers' if is_officer else 'in the ranks, below every officer'}"
            places.setdefault(code, place)
            if rank.title not in titles.setdefault(code, []):
                titles[code].append(rank.title)
                yield rank.title, f"A rank, of grade {code}: {place}."
    for code, place in places.items():
        yield code, f"A grade: {place}. Its rank is {listed(titles[code])}."


def postings(tables: Tables) -> Meanings:
    for branch in tables.branches:
        yield branch.name, branch_text(branch, tables)
    every = [each for branch in tables.branches for each in branch.assignments if each]
    for name in dict.fromkeys(each.name for each in every):
        ways = [each for each in every if each.name == name]
        kind = "in combat" if ways[0].combat else "aboard ship" if ways[0].aboard else "out of combat"
        is_safe = all(each.survival.target == AUTO for each in ways)
        yield name, f"A year with your unit, {kind}. {'It is safe' if is_safe else 'It can cost your life'}."
    for special in tables.specials:
        yield special.name, special_duty(special, tables)
        for post in special.every_post():
            gifts = ["a promotion"] * post.promotes + ["the choice of your next assignment"] * post.chooses
            yield post.name, f"A post on special duty.{f' It brings {listed(gifts)}.' if gifts else ''}"


def branch_text(branch: Branch, tables: Tables) -> str:
    taught = listed([tables.names[gain.slot] for gain in branch.mos_skills], "and")
    kind = "An elite branch, which you can only transfer to" if branch.elite else "A branch"
    if branch.elite and branch.openers:
        kind += f", after {listed([special.name for special in branch.openers])}"
    elif branch.elite and branch.through:
        kind += f", from {with_the(branch.through.name)}"
    return f"{kind}. It teaches {taught}. {danger_in(branch, tables)}"


def schools(tables: Tables) -> Meanings:
    for school in tables.schools:
        taught = listed([tables.names[lesson.slot] for lesson in school.classes], "and")
        years = counted(len(school.classes), "year")
        officers = " Its graduates are officers." * school.commissions
        about = f"A school of {years}, before service. It teaches {taught}.{officers}"
        yield tables.names[school.slot], about
        if course := school.commission:
            yield course.name, f"A course at {school.in_text}. Pass it, and you begin as an officer."
        for honors in school.honors:
            if honors.slot >= 0:
                gift = "your choice of branch" if honors.choice_of_branch else "help in joining a branch"
                brings = f" It brings {gift}." if honors.choice_of_branch or honors.branch_dm > 0 else ""
                yield honors.title, f"An honor for doing well at {school.in_text}.{brings}"


def awards(tables: Tables) -> Meanings:
    medals, titles = tables.service.medals, tables.titles.award_names
    for place, medal in enumerate(medals, 1):
        standing = {1: "the lowest", len(medals): "the highest"}.get(place, f"number {place} from the bottom")
        text = f"medal for bravery: {standing} of {len(medals)}." if len(medals) > 1 else "medal for bravery."
        yield titles[medal.key], f"A {text}"
        if medal.key != titles[medal.key]:
            yield medal.key, f"The {titles[medal.key]}, {with_article(text)}"
    for key, text in {"combat_ribbons": "in combat", "command_ribbons": "in command in combat"}.items():
        if key in titles:
            yield titles[key], f"Given for each year {text}."
    for count, badge in enumerate(tables.service.wound_badges, 1):
        yield badge, f"Worn by one who has had {counted(count, 'wound')}."
