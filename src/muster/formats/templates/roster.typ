// A unit's papers: the roster, and its history.
#import "parts.typ": *

#let flags(post) = for flag in post.flags { " " + caps(flag, size: 5.8pt, fill: red) }

#let post-name(post) = {
  if post.id == "" { quiet(post.name) } else { bold(post.name) + called(post.callsign) }
  flags(post)
}

#let post-key(post) = dotted((if post.depth > 0 { post.element.split(", ").first() } else { "" }, post.post))

// A soldier has two lines, to give room for the boxes.
#let soldier-cells(post, role) = {
  let lines(first, second) = stack(spacing: 2.6pt, first, quiet(size: 6.6pt, second))
  (
    lines(role, post-key(post)),
    if post.insignia != "" { drawn(post.insignia, height: 14pt) },
    lines(post-name(post), post.rank),
    if post.upp != "" { lines(bold(tracking: 0.5pt, post.upp), "Age " + str(post.age)) },
    post.abilities + if post.medals != "" { [ #box[#marks.medal #bold(post.medals)]] },
    if post.upp != "" { tracks(post.hits, size: 3.9pt, gap: 0.6pt) },
  )
}

// A platoon of Marines is larger, and has one line each.
#let marine-cells(post, role) = (
  role + h(3pt) + quiet(size: 6.2pt, post.post),
  if post.insignia != "" { drawn(post.insignia, height: 9.6pt) },
  quiet(post.rank) + " " + post-name(post),
  none,
  grid(columns: (1fr,) * 6, align: center, ..post.stats.map(stat => bold(shown(stat.value)))),
  none,
)

#let posts(unit) = {
  set text(size: if unit.marines { 7.6pt } else { 8.1pt })
  set par(leading: 0.34em)
  let cells = ()
  for post in unit.posts {
    let leads = post.element != ""
    let role = text(weight: if leads { "bold" } else { "regular" }, post.role)
    let row = (if unit.marines { marine-cells } else { soldier-cells })(post, role)
    row.at(0) = pad(left: calc.min(post.depth, 6) * 5pt, row.at(0))
    cells += row.map(body => grid.cell(fill: if leads { wash }, breakable: false, body))
    if post.notes != "" { cells += (none, none, grid.cell(colspan: 4, quiet(post.notes))) }
  }
  let head = caps.with(size: 6.6pt)
  let heads = unit.heads
  let abilities = if unit.marines { grid(columns: (1fr,) * 6, align: center, ..heads.stats.map(head)) } else { head(heads.abilities) }
  grid(
    columns: if unit.marines { (auto, 14pt, 1fr, 0pt, 138pt, 0pt) } else { (auto, 16pt, 1fr, auto, 1.5fr, auto) },
    inset: (x: 3pt, y: if unit.marines { 1.3pt } else { 1.7pt }), align: horizon, stroke: (bottom: hair),
    grid.header(head(heads.post), none, head(heads.name), head(heads.upp), abilities, head(heads.hits)), ..cells,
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
  title(unit.notes_title, above: 8pt)
  ruled
})

#let day(entry) = {
  block(above: 10pt, below: 5pt, sticky: true, bold(size: 10.5pt, entry.heading))
  for words in entry.paragraphs { par(words) }
}

#let epitaph(entry) = grid.cell(breakable: false, grid(
  columns: (auto, 1fr), column-gutter: 7pt, align: horizon,
  drawn(entry.art, height: 24pt), stack(spacing: 4pt, bold(entry.heading), quiet(size: 8.5pt, entry.paragraphs.join(" "))),
))

#let history(paper) = page(footer: footed(paper.name, paper.footer), for chapter in paper.chapters {
  title(chapter.title, above: 16pt)
  if chapter.entries.first().art == "" { chapter.entries.map(day).join() } else {
    grid(columns: (1fr, 1fr), column-gutter: 16pt, inset: (y: 4pt), stroke: (bottom: hair), ..chapter.entries.map(epitaph))
  }
})
