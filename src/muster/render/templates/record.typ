// A person's papers: the service record, the Marine's sheet and the card.
#import "parts.typ": *

#let side = 150pt

#let stats(sheet, size: 17pt, inset: 5pt, long: true) = grid(
  columns: (1fr,) * sheet.stats.len(), align: center, inset: (y: inset), stroke: 0.6pt + navy,
  ..sheet.stats.map(stat => stack(
    spacing: inset, bold(size: size, shown(stat.value)), if long { caps(stat.name) } else { caps(stat.short, size: 6.2pt) },
  )),
)

#let labelled(fact) = bold(fact.label) + h(0.4em) + fact.text

// A fact that has its section's name needs no label.
#let facts(section) = for fact in section.facts {
  set text(size: 0.92em)
  if fact.label == section.title { par(fact.text) } else { par(hanging-indent: 0.8em, labelled(fact)) }
}

#let skills(section) = {
  if section.skills.len() == 0 { quiet[None] }
  let row(skill) = {
    skill.name + bold(if skill.percent { " " + str(skill.level) + "%" } else { "-" + str(skill.level) }) + h(0.45em)
    if skill.blank { quiet[(#box(width: 1fr, line(length: 100%, stroke: 0.45pt + grey)))] } else { quiet(size: 0.92em, skill.specialty) }
  }
  grid(columns: 1fr, inset: (y: 0.3em), stroke: (bottom: hair), ..section.skills.map(row))
}

#let awards(section) = grid(
  columns: (auto, 1fr), column-gutter: 5pt, row-gutter: 3pt, align: horizon,
  ..section.awards.map(award => (drawn(award.art, width: 3.2em), text(size: 0.85em, award.text))).flatten(),
)

// A Marine's hit locations, laid out as a body.
#let body(section) = {
  let part(track) = stack(spacing: 4pt, caps(track.label) + h(4pt) + bold(str(track.boxes)), boxes(track.boxes, size: 8.8pt, across: 10))
  let (head, torso, left-arm, right-arm, left-leg, right-leg) = section.tracks.map(part)
  grid(
    columns: (1fr,) * 6, align: center, row-gutter: 10pt, inset: (top: 3pt),
    grid.cell(colspan: 6, head),
    ..(left-arm, torso, right-arm).map(each => grid.cell(colspan: 2, each)),
    none, ..(left-leg, right-leg).map(each => grid.cell(colspan: 2, each)), none,
  )
}

#let blanks(section) = {
  text(size: 0.92em, section.note)
  grid(
    columns: (1fr,) * 3, column-gutter: 16pt, rows: 21pt, align: right + bottom, inset: (bottom: 3pt), stroke: (bottom: 0.45pt + grey),
    ..(quiet(section.unit),) * section.lines,
  )
}

#let sections(each) = for section in each {
  title(section.title)
  (facts: facts, weapons: facts, skills: skills, awards: awards, tracks: body, blanks: blanks).at(section.kind)(section)
}

// A short result is never broken across lines.
#let results(row) = row.results.enumerate(start: 1).map(((number, result)) => {
  let marked = result.kind in marks
  let words = if marked and result.kind != "order" { bold(result.text) } else { result.text }
  let whole = if marked { [#marks.at(result.kind)~] } + words + if number < row.results.len() { "," }
  if result.text.len() < 24 { box(whole) } else { whole }
}).join(" ")

// Under a combat year: its name, and the ribbons won.
#let action(row) = {
  set text(size: 0.85em, fill: grey)
  let ribbons = row.ribbons.map(ribbon => box(box(drawn(ribbon.art, height: 0.66em)) + h(0.3em) + ribbon.short))
  row.action + if row.action != "" { " " + h(1fr) } + box(ribbons.join(h(0.5em)))
}

#let timeline(career) = {
  title(career.title)
  set text(size: 0.92em)
  let cells = ()
  for row in career.rows {
    if row.stage == "year" {
      cells.push(grid.hline(stroke: if row.opens { 0.6pt + grey } else { hair }))
      let duty = text(weight: if row.mark == "combat" { "bold" } else { "regular" }, row.duty)
      cells += (
        bold(if row.opens { str(row.term) }), quiet(str(row.year)), quiet(str(row.age)), marks.at(row.mark, default: none),
        if row.duty.len() > 27 { box(width: 12em, duty) } else { duty + h(4pt) }, results(row),
      )
      if row.action != "" or row.ribbons.len() > 0 {
        cells += (grid.cell(colspan: 4, inset: 0pt, none), grid.cell(colspan: 2, align: left, inset: (top: 0pt), action(row)))
      }
    } else if row.results.len() > 0 {
      cells.push(grid.hline(stroke: if row.stage in ("end of term", "orders") { hair } else { 0.6pt + grey }))
      cells += (grid.cell(colspan: 3, fill: wash, align: right, quiet(row.label)), grid.cell(colspan: 3, fill: wash, align: left, results(row)))
    }
  }
  let heads = career.heads.map(quiet.with(size: 7.5pt))
  grid(
    columns: (21pt, 19pt, 18pt, 1.5em, auto, 1fr), inset: (x: 2.6pt, y: 0.32em), align: (center, right, right, center, left, left),
    grid.header(..heads.slice(0, 3), none, ..heads.slice(3)), ..cells, grid.hline(stroke: hair),
  )
  quiet(size: 7pt, career.legend.pairs().map(((name, words)) => box[#marks.at(name) #words]).join(" " + h(4pt)))
}

#let notices(sheet) = if sheet.notices.len() > 0 {
  block(width: 100%, fill: wash, inset: (x: 6pt, y: 4.5pt), above: 5pt, text(size: 0.95em, sheet.notices.map(labelled).join(" " + h(1em))))
}

#let portrait(sheet) = {
  let parts = (sheet.traits, sheet.biography).filter(part => part != none).map(part => sections((part,)))
  if parts.len() == 0 { return }
  // Secrets make the traits as long as the biography.
  let widths = if parts.len() == 1 or sheet.traits.facts.len() > 1 { (1fr,) * parts.len() } else { (side, 1fr) }
  block(above: 10pt, grid(columns: widths, column-gutter: 16pt, ..parts))
}

// A grid would set each column twice, once to find its height.
#let two-columns(left, right) = block(
  above: 10pt, stack(dir: ltr, spacing: 16pt, block(width: side, left), block(width: 100% - side - 16pt, right)),
)

#let notes(sheet) = {
  title(sheet.notes_title)
  for note in sheet.notes { par(text(size: 0.92em, note)) }
}

// The type is as large as leaves room for notes on one page. A life too long for that runs on at the usual size.
// Measuring costs as much as setting, so it is skipped for a short record, and for the sizes that its lines rule out.
#let sizes = (10.3pt, 9.6pt, 9pt, 8.4pt, 7.9pt, 7.3pt, 6.8pt)
#let fitted(body, sheet) = if sheet.is_short { block(width: 100%, text(size: sizes.first(), body)) } else {
  layout(size => {
    let room = page.height - 208pt
    let height(points) = measure(block(width: size.width, text(size: points, body))).height
    let fits(points) = (sheet.lines + 8) * points * 1.15 <= room and height(points) + calc.max(points - 8.4pt, 0pt) * 35 <= room
    let points = sizes.find(fits)
    text(size: if points == none { 9pt } else { points }, body)
  })
}

#let head(sheet, aside: none) = {
  masthead(sheet.insignia, sheet.caption, sheet.name, sheet.summary, callsign: sheet.callsign, aside: aside)
  block(below: 9pt, stats(sheet))
}

#let soldier(sheet) = page(footer: footed(sheet.title, sheet.footer), {
  head(sheet, aside: stack(spacing: 7pt, align(right, caps(sheet.upp_title)), align(right, bold(size: 27pt, tracking: 2pt, sheet.upp))))
  fitted(notices(sheet) + portrait(sheet) + two-columns(sections(sheet.sections), if sheet.career.rows.len() > 0 { timeline(sheet.career) }) + notes(sheet), sheet)
  ruled()
  if sheet.throws.len() > 0 {
    pagebreak()
    title(sheet.throws_title)
    set text(size: 8.2pt)
    columns(2, gutter: 16pt, for row in sheet.throws {
      block(above: 8pt, below: 4pt, sticky: true, bold(row.heading))
      for entry in row.lines { par(spacing: 0.45em, hanging-indent: 8pt, entry.text) }
    })
  }
})

#let marine(sheet) = page(footer: footed(sheet.title, sheet.footer), {
  head(sheet)
  set text(size: 10pt)
  notices(sheet)
  portrait(sheet)
  let throws = title(sheet.throws_title) + for row in sheet.throws { for entry in row.lines { par(text(size: 0.92em, entry.text)) } }
  if sheet.throws.len() == 0 { throws += par(text(size: 0.92em, sheet.working)) }
  let fights(section) = section.kind in ("skills", "weapons") or section.title == "Body"
  two-columns(sections(sheet.sections.filter(fights)), sections(sheet.in_play.slice(0, 1) + sheet.sections.filter(each => not fights(each))) + throws)
  sections(sheet.in_play.slice(1))
  notes(sheet)
  ruled()
})

#let card(sheet) = {
  set text(size: 8.2pt)
  set par(spacing: 0.8em)
  let name = bold(size: if sheet.name.len() + sheet.callsign.len() > 30 { 9pt } else { 14pt }, sheet.name + text(size: 0.7em, called(sheet.callsign)))
  grid(columns: (auto, 1fr), column-gutter: 7pt, align: horizon, drawn(sheet.insignia, height: 34pt), stack(spacing: 4pt, caps(sheet.caption), name, dotted(sheet.brief)))
  block(above: 5pt, below: 5pt, stats(sheet, size: 11pt, inset: 3pt, long: false))
  // A label never ends a line.
  par(sheet.card.map(fact => if fact.label == "Weapons" { linebreak() } + bold(fact.label) + "\u{a0}\u{a0}" + fact.text + if fact.label == "Weapons" { linebreak() } else { " " + h(0.5em) }).join())
  if sheet.kind == "marine" {
    tracks(sheet.hits.tracks.map(track => track + (label: track.label + " " + str(track.boxes))), size: 4.6pt, gap: 1.3pt, across: 35)
  } else {
    let ribbons = sheet.sections.filter(section => section.kind == "awards").map(section => section.awards).flatten()
    grid(columns: (1fr, auto), tracks(sheet.hits.tracks, size: 5.6pt, gap: 2pt), grid(columns: 3, gutter: 1pt, ..ribbons.map(award => drawn(award.art, width: 33pt))))
  }
}

#let cards(paper) = page(footer: footed(about.title, paper.footer), grid(
  columns: (1fr, 1fr), inset: 8pt, stroke: (paint: grey, thickness: 0.4pt, dash: "dashed"),
  ..paper.sheets.map(sheet => grid.cell(breakable: false, grid(columns: (0pt, 1fr), v(124pt), card(sheet)))),
))
