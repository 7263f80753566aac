// A unit's papers: the roster, and its history.
#import "parts.typ": *

#let flags(post) = for flag in post.flags { " " + caps(flag, size: 5.8pt, fill: red) }

#let post-name(post) = {
  if post.id == "" { quiet(post.name) } else { bold(post.name) + called(post.callsign) }
  flags(post)
}

#let post-key(post) = dotted((if post.depth > 0 { post.element.split(", ").first() } else { "" }, post.post))

// A soldier has two lines, to give room for the boxes.
#let soldier-cells(post, role, roomy) = {
  let lines(first, second) = stack(spacing: 0.32em, first, quiet(size: 0.82em, second))
  (
    lines(role, post-key(post)),
    if post.insignia != "" { drawn(post.insignia, height: if roomy { 20pt } else { 14pt }) },
    if post.rank == "" { post-name(post) } else { lines(post-name(post), post.rank) },
    if post.upp != "" { lines(bold(tracking: 0.5pt, post.upp), if post.age == none { "" } else { "Age " + str(post.age) }) },
    text(size: 0.94em, post.abilities.split(", ").map(box).join(", ") + if post.medals != "" { [ #box[#marks.medal #bold(post.medals)]] }),
    if post.upp != "" { tracks(post.hits, size: if roomy { 4.6pt } else { 4pt }, gap: if roomy { 1.6pt } else { 0.7pt }) },
  )
}

// A Marine has attributes in place of a UPP.
#let marine-cells(post, role, roomy) = (
  stack(spacing: 0.32em, role, quiet(size: 0.8em, post.post)),
  if post.insignia != "" { drawn(post.insignia, height: if roomy { 16pt } else { 10.5pt }) },
  stack(spacing: 0.32em, post-name(post), quiet(size: 0.82em, post.rank)),
  grid(columns: (1fr,) * 6, align: center, ..post.stats.map(stat => bold(shown(stat.value)))),
  text(size: 0.88em, quiet(post.hit_points) + linebreak() + post.abilities.split(", ").map(box).join(", ")),
)

#let posts(unit) = {
  // A platoon of soldiers must fit one page. Anything smaller can spread out.
  let roomy = unit.posts.len() <= 20
  set text(size: if roomy { 8.8pt } else { 8pt })
  set par(leading: 0.34em)
  let head = caps.with(size: 6.6pt)
  let heads = unit.heads
  let (columns, cells-of, titles) = if unit.marines {
    ((auto, auto, 1.5fr, 108pt, 2.6fr, 0.6fr), marine-cells, (grid(columns: (1fr,) * 6, align: center, ..heads.stats.map(head)), head[Hit points and skills]))
  } else {
    ((auto, auto, 1.5fr, auto, 1.9fr, auto, 1fr), soldier-cells, (heads.upp, heads.abilities, heads.hits).map(head))
  }
  let cells = ()
  for post in unit.posts {
    let leads = post.element != ""
    let row = cells-of(post, text(weight: if leads { "bold" } else { "regular" }, post.role), roomy)
    row.at(0) = pad(left: calc.min(post.depth, 6) * 4pt, row.at(0))
    // A long note would make a tall thin cell, so it gets a row of its own.
    let long = post.notes.len() > 40
    cells += (..row, if not long { text(size: 0.85em, post.notes) }).map(body => grid.cell(fill: if leads { wash }, breakable: false, body))
    if long { cells += (none, none, grid.cell(colspan: columns.len() - 2, text(size: 0.85em, post.notes))) }
  }
  grid(
    columns: columns, inset: (x: 2.6pt, y: if roomy { 3.5pt } else { 1.6pt }), align: horizon,
    stroke: (x, y) => (bottom: hair, left: if x == columns.len() - 1 { hair }),
    grid.header(head(heads.post), none, head(heads.name), ..titles, head(unit.notes_title)), ..cells,
  )
}

#let roster(unit) = page(footer: footed(unit.name, unit.footer), {
  masthead(unit.insignia, unit.caption, unit.name, unit.summary, size: 20pt)
  posts(unit)
  if unit.shared.entries.len() > 0 {
    title(unit.shared.title, above: 8pt)
    set text(size: 7.6pt)
    for entry in unit.shared.entries { par(spacing: 0.45em, hanging-indent: 8pt, bold(entry.heading) + h(0.5em) + entry.paragraphs.join(" ")) }
  }
  for note in unit.notes { par(note) }
  ruled(heading: unit.notes_title)
})

#let day(entry) = grid(
  columns: (105pt, 1fr), column-gutter: 12pt, inset: (top: 4pt, bottom: 8pt),
  bold(entry.heading),
  {
    for words in entry.paragraphs { par(leading: 0.48em, spacing: 0.85em, words) }
    set text(size: 8.5pt)
    grid(columns: (auto, 1fr), column-gutter: 8pt, row-gutter: 5pt, ..entry.table.map(((label, words)) => (bold(label), words)).flatten())
  },
)

#let epitaph(entry) = grid.cell(breakable: false, grid(
  columns: (auto, 1fr), column-gutter: 7pt, align: horizon,
  drawn(entry.art, height: 24pt), stack(spacing: 4pt, bold(entry.heading), quiet(size: 8.5pt, entry.paragraphs.join(" "))),
))

#let history(paper) = page(footer: footed(paper.name, paper.footer), for chapter in paper.chapters {
  title(chapter.title, above: 16pt)
  if chapter.entries.first().art == "" { chapter.entries.map(day).join(line(length: 100%, stroke: hair)) } else {
    grid(columns: (1fr, 1fr), column-gutter: 16pt, inset: (y: 4pt), stroke: (bottom: hair), ..chapter.entries.map(epitaph))
  }
})
