"""A unit's roster and its history as text."""

from collections.abc import Iterator

from muster.english import plural
from muster.render.roster import Chapter, ChapterEntry, Roster, RosterLine
from muster.render.sheet_parts import flags_in_words
from muster.render.terminal import COLOUR, Screen, cells

TREES = {True: ("├ ", "└ ", "│ "), False: ("|- ", "`- ", "|  ")}


def group_text(view: Roster | Chapter, screen: Screen) -> str:
    """A roster, or a diary by itself."""
    return (roster(view, screen) if isinstance(view, Roster) else account(view.entries, screen)) + "\n"


def roster(unit: Roster, screen: Screen) -> str:
    rows = [
        [tree + screen.paint(post.role, "title" if post.element else ""), *post_cells(post, screen)]
        for post, tree in zip(unit.posts, trees(unit.posts, screen), strict=True)
    ]
    lines = screen.columns(rows)
    if screen.width and any(cells(line) > screen.width for line in lines):
        lines = narrow(rows, unit.posts, screen)
    head = [screen.paint(unit.name, "heading"), screen.wrap("", ". ".join(unit.summary) + "."), ""]
    head[:0] = [screen.paint(unit.opens, "title"), ""] if unit.opens else []
    notes = [screen.wrap("  ", note) for note in unit.notes]
    notes += [screen.wrap("  ", f"{post.title}: {post.notes}") for post in unit.posts if post.notes]
    lines += screen.headed(unit.notes_title, notes)
    lines += chapter_lines(unit.missing, screen) + chapter_lines(unit.shared, screen)
    lines += diary(unit.diary, screen) + chapter_lines(unit.fallen, screen)
    return "\n".join(head + lines)


def trees(posts: list[RosterLine], screen: Screen) -> Iterator[str]:
    """What stands before each post to draw the chain of command."""
    tee, corner, pipe = TREES[screen.drawing]
    stems: list[str] = []
    for post in posts:
        stems[max(post.depth - 1, 0) :] = []
        yield screen.paint("".join(stems) + (corner if post.last else tee), "dim") if post.depth else ""
        if post.depth:
            stems.append(" " * len(pipe) if post.last else pipe)


def post_cells(post: RosterLine, screen: Screen) -> list[str]:
    name = screen.paint(post.name, "title" if post.id else "dim")
    if post.flags:
        name += " " + screen.paint(f"({flags_in_words(post.flags)})", "order")
    stats = " ".join(f"{stat.short} {stat.value or '?':<2}" for stat in post.stats)
    abilities = "  ".join(filter(None, [stats, post.hit_points, post.abilities]))
    return [
        screen.paint(post.post, "dim"),
        post.rank,
        name,
        screen.paint(post.upp, "accent"),
        str(post.age or ""),
        f"{abilities}  {screen.paint(post.medals, 'medal')}",
    ]


def narrow(rows: list[list[str]], posts: list[RosterLine], screen: Screen) -> list[str]:
    """Two lines a soldier, or more, where one would wrap and break the tree."""
    tee, corner, pipe = TREES[screen.drawing]
    gap = " " * len(pipe)
    lines = []
    for (role, key, rank, name, *rest), post in zip(rows, posts, strict=True):
        tree = COLOUR.sub("", role)[: post.depth * len(pipe)]
        stem = tree.replace(tee, pipe).replace(corner, gap) + (pipe if post.reports else gap)
        first = screen.fill(f"{role}: ", [part for part in (f"{rank} {name}".lstrip(), key) if part], "  ")
        beside = screen._replace(width=screen.width - len(stem))
        second = beside.fill("", "  ".join(filter(None, rest)).rstrip().split(", "))
        lines += [first, *(screen.paint(stem, "dim") + line for line in second.splitlines())]
    return lines


def chapter_lines(chapter: Chapter, screen: Screen) -> list[str]:
    lines = [screen.wrap("  ", f"{each.heading}: {' '.join(each.paragraphs)}") for each in chapter.entries]
    return screen.headed(chapter.title, lines)


def diary(chapter: Chapter, screen: Screen) -> list[str]:
    """A terminal gets only the latest entry, so that the roster does not scroll away."""
    entries = chapter.entries[-1:] if screen.width else chapter.entries
    lines = ["", account(entries, screen)] if entries else []
    if earlier := len(chapter.entries) - len(entries):
        lines.insert(
            0, screen.wrap("", f"`muster diary` reads the {plural(earlier, 'earlier part')} too.", "dim")
        )
    return screen.headed(chapter.title, lines)


def account(entries: list[ChapterEntry], screen: Screen) -> str:
    from muster.campaigns.account import Telling
    from muster.render.diary_text import telling_lines

    parts = [Telling(each.heading, each.paragraphs, [], each.table) for each in entries]
    return "\n\n".join(block for part in parts for block in telling_lines(part, screen))
