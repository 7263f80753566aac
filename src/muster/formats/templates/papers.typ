// The printed sheets. All text arrives as JSON strings, so none of it is ever read as markup.
#let (papers, art, facts-under, first-page) = json(bytes(sys.inputs.data))
#let navy = rgb("#16263c")
#let grey = rgb("#566170")
#let faint = rgb("#c5cad2")
#let wash = rgb("#f1f2f4")
#let hair = 0.4pt + faint

// A fixed date keeps one seed's PDF the same bytes; the standard requires some date.
#set document(title: papers.title, date: datetime(year: 2000, month: 1, day: 1))
#set text(font: ("Barlow", "Libertinus Serif"), stretch: 87.5%, size: 9.5pt, fill: navy, ligatures: false)
#set par(leading: 0.42em, spacing: 0.6em)
#set page(paper: if papers.paper == "letter" { "us-letter" } else { "a4" }, margin: (x: 13mm, top: 12mm, bottom: 15mm))

#let drawn(name, ..size) = image(bytes(art.at(name)), format: "svg", ..size)
#let marks = ("combat", "school", "posting", "promotion", "medal", "wound", "death")
#let mark = marks.map(name => (name, box(drawn(name, height: 0.8em), baseline: 0.06em))).to-dict()
#let caps(words, size: 7.5pt) = text(size: size, weight: "bold", tracking: 0.7pt, fill: grey, upper(words))
#let title(words) = block(width: 100%, above: 11pt, below: 5pt, inset: (bottom: 3pt), stroke: (bottom: 0.9pt + navy), sticky: true,
  text(size: 9pt, weight: "bold", tracking: 1pt, upper(words)))
// Lets a very long word break between letters instead of running off the page.
#let breakable(words) = if words.len() < 22 { words } else {
  words.split(" ").map(word => if word.clusters().len() < 22 { word } else { word.clusters().map(box).join() }).join(" ")
}
#let footed(name, note) = context {
  set text(size: 7.5pt, fill: grey)
  grid(columns: (1fr, auto), column-gutter: 8pt, [#breakable(name) · #breakable(note)], [Muster · #(here().page() + first-page - 1)])
}
#let shown(value) = if value == none { "?" } else { str(value) }
#let skill-name(skill) = skill.name + "-" + str(skill.level)

// Boxes to mark off in play, in fives. One curve is far quicker to set than a box each.
#let boxes(count, size: 5pt) = {
  let step = size + 0.8pt
  let at(n) = n * step + calc.quo(n, 5) * 1.8pt
  box(width: at(count), height: size, curve(stroke: 0.45pt + navy, ..range(count).map(n => (
    curve.move((at(n), 0pt)), curve.line((at(n) + size, 0pt)), curve.line((at(n) + size, size)), curve.line((at(n), size)), curve.close(mode: "straight"),
  )).flatten()))
}
#let hits(sheet, size: 5pt, gap: 1.6pt) = grid(columns: (15pt, auto), row-gutter: gap, align: horizon,
  ..sheet.stats.slice(0, 3).map(stat => (text(size: 6.2pt, fill: grey, stat.short), boxes(if stat.value == none { 0 } else { stat.value }, size: size))).flatten())

#let masthead(insignia, over, name, under, aside) = block(width: 100%, inset: (bottom: 8pt), stroke: (bottom: 2.2pt + navy), below: 9pt,
  grid(columns: (auto, 1fr, auto), column-gutter: 12pt, align: horizon,
    drawn(insignia, height: 62pt),
    stack(spacing: 7pt, caps(over, size: 10pt), text(size: if name.len() > 40 { 15pt } else { 27pt }, weight: "bold", breakable(name)), text(size: 10.5pt, under.map(box).join("  ·  "))),
    aside))

#let stats(sheet, size: 17pt, inset: 5pt, long: true) = grid(columns: (1fr,) * calc.max(sheet.stats.len(), 1), align: center, inset: (y: inset), stroke: 0.6pt + navy,
  ..sheet.stats.map(stat => stack(spacing: inset, text(size: size, weight: "bold", shown(stat.value)), caps(if long { stat.name } else { stat.short }, size: if long { 7.5pt } else { 6.2pt }))))

#let results(row) = row.results.map(result => if result.kind in marks {
  [#mark.at(result.kind)~#text(weight: "bold", result.text)]
} else { result.text }).join(", ")

#let narrow(duty) = if duty.len() > 27 { box(width: 12em, breakable(duty)) } else { duty + h(4pt) }

#let timeline(sheet) = {
  set text(size: 0.92em)
  let cells = ()
  let term = 0
  for row in sheet.rows {
    if row.stage == "year" {
      if row.term != term { cells.push(grid.hline(stroke: 0.6pt + grey)) }
      cells += (
        text(weight: "bold", if row.term != term { str(row.term) }), text(fill: grey, str(row.year)), text(fill: grey, str(row.age)),
        mark.at(row.mark, default: none), text(weight: if row.mark == "combat" { "bold" } else { "regular" }, narrow(row.duty)), results(row),
      )
      term = row.term
    } else if row.results.len() > 0 {
      if row.stage != "end of term" { cells.push(grid.hline(stroke: 0.6pt + grey)) }
      let name = ("before service": "Before", "end of term": "Term end", "after service": "On leaving").at(row.stage)
      cells += (grid.cell(colspan: 3, fill: wash, align: right, text(fill: grey, name)), grid.cell(colspan: 3, fill: wash, align: left, results(row)))
    }
  }
  grid(columns: (22pt, 20pt, 19pt, 1.5em, auto, 1fr), inset: (x: 2.6pt, y: 0.36em), align: (center, right, right, center, left, left), stroke: (bottom: hair),
    grid.header(..("Term", "Year", "Age", "", "Assignment", "What came of it").map(word => text(size: 7.5pt, fill: grey, word))), ..cells)
  text(size: 7.5pt, fill: grey, marks.slice(0, 6).zip(("Combat", "School or special duty", "Other posting", "Promotion", "Medal", "Wound")).map(((name, words)) => [#mark.at(name) #words]).join(h(7pt)))
}

#let holdings(sheet) = {
  title("Skills")
  if sheet.skills.len() == 0 { text(fill: grey)[None] }
  grid(columns: 1fr, inset: (y: 0.33em), stroke: (bottom: hair), ..sheet.skills.map(skill => [
    #skill.name#text(weight: "bold", "-" + str(skill.level))#if skill.general [ #h(3pt)#text(fill: grey)[(#box(width: 1fr, line(length: 100%, stroke: 0.45pt + grey)))]]]))
  if sheet.awards.len() > 0 {
    title("Awards")
    grid(columns: (auto, 1fr), column-gutter: 6pt, row-gutter: 2.5pt, align: horizon,
      ..sheet.awards.map(award => (drawn(award.art, width: 4.4em), text(size: 0.88em, award.text))).flatten())
  }
  for (name, labels) in facts-under {
    let facts = labels.filter(label => label in sheet.facts).map(label => (label, sheet.facts.at(label)))
    if facts.len() > 0 {
      title(name)
      set text(size: 0.92em)
      for (label, words) in facts { par(spacing: 0.65em, hanging-indent: if labels.len() > 1 { 0.8em } else { 0em }, if labels.len() > 1 { text(weight: "bold", label) + h(0.4em) } + breakable(words)) }
    }
  }
}

// The type is as large as leaves room for notes on one page. A life too long for that runs on at the usual size.
#let fitted(sheet, body, room) = layout(size => {
  // Measuring is slow, so it is kept for the sizes that a count of lines leaves in doubt.
  let rows = sheet.rows.filter(row => row.stage == "year" or row.results.len() > 0).len()
  let lines = calc.max(rows, sheet.skills.len() + sheet.awards.len() + sheet.facts.len() + 3) + 4
  let fits(points) = lines * points * 2.2 <= room or (
    (rows + 4) * points * 1.3 <= room and measure(block(width: size.width, text(size: points, body))).height <= room)
  let points = (11.5pt, 10.3pt, 9.5pt, 8.8pt, 8.1pt).find(fits)
  text(size: if points == none { 9.5pt } else { points }, body)
})

#let record(sheet) = page(footer: footed(sheet.title, sheet.footer), {
  masthead(sheet.insignia, (sheet.rank, sheet.grade, sheet.role).filter(part => part != "").join("  ·  ", default: sheet.status), sheet.name, sheet.summary,
    stack(spacing: 7pt, align(right, caps("Service record  ·  UPP")), align(right, text(size: 27pt, weight: "bold", tracking: 2pt, sheet.upp))))
  stats(sheet)
  v(10pt, weak: true)
  context fitted(sheet, grid(columns: (160pt, 1fr), column-gutter: 16pt, holdings(sheet), { title("Career"); timeline(sheet) }), page.height - 262pt)
  title("Notes")
  block(width: 100%, height: 1fr, layout(size => for row in range(calc.floor(size.height / 16pt)) {
    place(dy: row * 16pt + 14pt, line(length: 100%, stroke: hair))
  }))
  if sheet.rows.any(row => row.lines.len() > 0) {
    pagebreak()
    title("Every throw")
    set text(size: 8.2pt)
    columns(2, gutter: 16pt, for row in sheet.rows {
      block(above: 8pt, below: 4pt, sticky: true, text(weight: "bold", row.heading))
      for entry in row.lines { par(spacing: 0.45em, hanging-indent: 8pt, entry.text) }
    })
  }
})

#let card(sheet) = {
  set text(size: 8.4pt)
  grid(columns: (auto, 1fr), column-gutter: 7pt, align: horizon, drawn(sheet.insignia, height: 36pt),
    stack(spacing: 4pt, caps(sheet.rank), text(size: if sheet.name.len() > 30 { 9pt } else { 14pt }, weight: "bold", breakable(sheet.name)),
      sheet.brief.join("  ·  ")))
  block(above: 6pt, below: 6pt, stats(sheet, size: 11pt, inset: 3pt, long: false))
  if sheet.kind == "marine" {
    for row in sheet.rows { for entry in row.lines { par(entry.text) } }
  } else {
    par(sheet.skills.map(skill => box(skill-name(skill))).join(", ", default: ""))
    grid(columns: (1fr, auto), hits(sheet, size: 6pt, gap: 2.2pt),
      grid(columns: 3, gutter: 1pt, ..sheet.awards.map(award => drawn(award.art, width: 33pt))))
  }
}

#let roster(unit) = page(footer: footed(unit.name, unit.footer), {
  masthead(unit.posts.first().sheet.insignia, "Unit roster", unit.name, unit.summary, none)
  set text(size: 8.6pt)
  let cells = ()
  for post in unit.posts {
    let sheet = post.sheet
    let indented(body) = pad(left: calc.min(post.depth, 6) * 7pt, body)
    let leads = post.element != ""
    let fill = if leads { wash }
    let detail(words) = text(size: 7.6pt, fill: grey, words)
    let lines(..parts) = stack(spacing: 3.5pt, ..parts)
    cells += (
      indented(lines(text(weight: if leads { "bold" } else { "regular" }, sheet.role), detail(if leads and post.depth > 0 { post.element.split(", ").first() + "  ·  " } + sheet.post))),
      drawn(sheet.insignia, height: 19pt),
      lines(text(weight: "bold", breakable(sheet.name)), detail(sheet.rank)),
      ..if sheet.kind == "marine" {
        (none, grid(columns: (1fr,) * calc.max(sheet.stats.len(), 1), align: center, ..sheet.stats.map(stat => lines(text(weight: "bold", shown(stat.value)), detail(stat.short)))), none)
      } else {
        (lines(text(weight: "bold", tracking: 0.6pt, sheet.upp), detail("Age " + str(sheet.age))), sheet.best_skills + if sheet.medals != "" { [ #mark.medal~#text(weight: "bold", sheet.medals)] }, hits(sheet))
      },
    ).map(body => grid.cell(fill: fill, breakable: false, body))
  }
  let heads = ("Post", "", "Name and rank") + if unit.marines { ("", "Attributes", "") } else { ("UPP", "Best skills and medals", "Mark off in play") }
  grid(columns: (1.25fr, 20pt, 1fr, auto, 1.35fr, auto), inset: (x: 3pt, y: 2.6pt), align: horizon, stroke: (bottom: hair),
    grid.header(..heads.map(caps)), ..cells)
})

#for unit in papers.rosters { roster(unit) }
#if papers.cards.len() > 0 {
  page(footer: footed(papers.title, "Cut along the dashed lines"),
    grid(columns: (1fr, 1fr), inset: 9pt, stroke: (paint: grey, thickness: 0.4pt, dash: "dashed"),
      ..papers.cards.map(sheet => grid.cell(breakable: false, grid(columns: (0pt, 1fr), v(122pt), card(sheet))))))
}
#for sheet in papers.sheets { record(sheet) }
