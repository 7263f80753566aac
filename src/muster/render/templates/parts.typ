// What the printed papers share.
#let about = json(bytes(sys.inputs.about))
#let art = json(bytes(sys.inputs.art))

#let navy = rgb("#16263c")
#let grey = rgb("#566170")
#let faint = rgb("#c5cad2")
#let wash = rgb("#f1f2f4")
#let red = rgb("#b3261e")
#let hair = 0.4pt + faint

#let drawn(name, ..size) = image(bytes(art.at(name)), format: "svg", ..size)
#let marks = about.marks.map(name => (name, box(drawn(name, height: 0.8em), baseline: 0.06em))).to-dict()
#let bold = text.with(weight: "bold")
#let quiet = text.with(fill: grey)
#let caps(words, size: 7.5pt, fill: grey) = bold(size: size, tracking: 0.7pt, fill: fill, upper(words))
#let dotted(parts) = parts.filter(part => part != "").join("  ·  ")
#let shown(value) = if value == none { "?" } else { str(value) }
#let called(callsign) = if callsign != "" { quiet(weight: "regular", " “" + callsign + "”") }

#let title(words, above: 10pt) = block(
  width: 100%, above: above, below: 4.5pt, inset: (bottom: 3pt), stroke: (bottom: 0.9pt + navy), sticky: true,
  bold(size: 9pt, tracking: 1pt, upper(words)),
)

#let footed(name, note) = context {
  set text(size: 7.5pt, fill: grey)
  grid(columns: (1fr, auto), column-gutter: 8pt, dotted((name, note)), [Muster · #(here().page() + about.first-page - 1)])
}

#let masthead(insignia, caption, name, under, callsign: "", aside: none, size: 27pt) = block(
  width: 100%, inset: (bottom: size * 0.28), stroke: (bottom: 2.2pt + navy), below: size * 0.3,
  grid(
    columns: (auto, 1fr, auto), column-gutter: 12pt, align: horizon,
    drawn(insignia, height: size * 2.2),
    stack(
      spacing: size * 0.26,
      caps(caption, size: size * 0.37),
      bold(size: if name.len() + callsign.len() * 0.6 > 36 { 15pt } else { size }, name + text(size: 0.6em, called(callsign))),
      text(size: size * 0.39, under.map(box).join("  ·  ")),
    ),
    aside,
  ),
)

// Boxes to mark off in play, in fives, up to the most that any dice give. One curve is far quicker to set than a box each.
#let boxes(count, size: 5pt, across: 15) = {
  let count = calc.min(count, 160)
  let step = size * 1.16
  let x(n) = calc.rem(n, across) * step + calc.quo(calc.rem(n, across), 5) * size * 0.36
  let y(n) = calc.quo(n, across) * step
  let square(n) = (
    curve.move((x(n), y(n))), curve.line((x(n) + size, y(n))), curve.line((x(n) + size, y(n) + size)),
    curve.line((x(n), y(n) + size)), curve.close(mode: "straight"),
  )
  let last = calc.max(count - 1, 0)
  box(width: x(calc.min(last, across - 1)) + size, height: y(last) + size, curve(stroke: 0.45pt + navy, ..range(count).map(square).flatten()))
}

#let tracks(each, size: 5pt, gap: 1.6pt, across: 15) = grid(
  columns: 2, column-gutter: 3pt, row-gutter: gap, align: horizon,
  ..each.map(track => (quiet(size: size * 1.15, track.label), boxes(track.boxes, size: size, across: across))).flatten(),
)

// Ruled lines, down to the foot of the page. Their heading is left out where there is no room under it.
#let ruled(heading: none) = block(width: 100%, height: 1fr, above: 0pt, layout(size => {
  let top = if heading == none { 0pt } else { 20pt }
  let rows = calc.floor((size.height - top) / 16pt)
  if heading != none and rows > 0 { place(dy: 10pt, title(heading)) }
  for row in range(rows) { place(dy: top + row * 16pt + 15pt, line(length: 100%, stroke: hair)) }
}))
