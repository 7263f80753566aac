// The printed papers. All text arrives as JSON strings, so none of it is ever read as markup.
#import "parts.typ": about, navy
#import "record.typ": cards, marine, soldier
#import "roster.typ": history, roster

// A fixed date keeps one seed's PDF the same bytes; the standard requires some date.
#set document(title: about.title, date: datetime(year: 2000, month: 1, day: 1))
#set text(font: ("Barlow", "Libertinus Serif"), stretch: 87.5%, size: 9.5pt, fill: navy, ligatures: false)
#set par(leading: 0.42em, spacing: 0.6em)
#set page(paper: if about.size == "letter" { "us-letter" } else { "a4" }, margin: (x: 13mm, top: 12mm, bottom: 15mm))
// A very long word may break between its letters. Boxes would reverse Arabic, so other scripts get an invisible space.
#show regex("[!-~\u{a1}-\u{52f}]{22,}"): word => word.text.clusters().map(box).join()
#show regex("[\u{530}-\u{1fff}]{50}"): letters => letters + sym.zws

#let kinds = (roster: roster, history: history, cards: cards, life: soldier, marine: marine)
#for paper in json(bytes(sys.inputs.papers)) { kinds.at(paper.kind)(paper) }
