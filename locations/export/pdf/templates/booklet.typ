// A booklet. booklet.py describes its data.
#import "common.typ": data, one-line, printed
#show: printed
#show heading: it => it.body

#let anchor(id) = label("place-" + str(id))
#let page-of(id) = context link(anchor(id))[p.~#locate(anchor(id)).page()]
#let bookmark(entry) = [#heading(level: entry.depth, entry.title)#anchor(entry.id)]
#let detail(body) = block(above: 0.5em, text(size: 8.5pt, par(hanging-indent: 1em, body)))

#let exit(way) = {
  let title = text(weight: "semibold", way.title)
  // The mark keeps a right-to-left name from drawing the words after it to its side.
  [→~#if way.id == none { title } else { link(anchor(way.id), title) }#sym.lrm]
  if way.elsewhere [ (#page-of(way.id))]
  [: #way.how · #way.length]
}

#let body-of(entry) = {
  for (lines, rtl) in entry.paragraphs {
    block(width: 100%, below: 0.95em, {
      set text(dir: if rtl { std.rtl } else { ltr })
      par(lines.join(linebreak()))
    })
  }
  for (name, value) in entry.attributes { detail[#emph(name)#sym.lrm: #value] }
  for note in entry.notes { detail(note) }
  for way in entry.exits { detail(exit(way)) }
}

#let keyed(entry) = {
  let has-body = not entry.elsewhere and (entry.paragraphs + entry.attributes + entry.exits).len() > 0
  block(above: 1.25em, below: 0.6em, sticky: has-body, breakable: false, {
    set text(size: if entry.below == 1 { 11pt } else { 10pt }, weight: "semibold")
    if entry.elsewhere [#entry.title #h(1fr) #text(size: 9.5pt, page-of(entry.id))] else { bookmark(entry) }
    block(above: 0.5em, text(size: 8.5pt, weight: "regular", emph(entry.summary)))
  })
  if not entry.elsewhere { body-of(entry) }
}

#let contents = {
  block(above: 1.25em, sticky: true, text(size: 11pt, weight: "semibold")[Maps])
  for (head,) in data.chapters.slice(1) {
    let dots = box(width: 1fr, repeat(gap: 0.3em)[.])
    block(above: 0.5em, inset: (left: (head.depth - 2) * 1em))[#head.title #dots #page-of(head.id)]
  }
}

#let title(head) = block(below: 8pt, stroke: (bottom: 0.5pt), inset: (bottom: 5pt), width: 100%, {
  text(size: 19pt, weight: "semibold", bookmark(head))
  block(above: 9pt, text(size: 8.5pt)[#emph(head.summary) · #head.address])
})

#let figure-of(map) = block(width: 100%, breakable: false, {
  align(center, image(map.file, width: map.width * 1pt))
  if map.caption != "" { block(above: 3pt, text(size: 8.5pt, emph(map.caption))) }
})

#for (index, chapter) in data.chapters.enumerate() {
  let footer = text(size: 8pt, grid(
    columns: (1fr, auto),
    gutter: 2em,
    one-line(chapter.head.title), [#data.audience · #context here().page()],
  ))
  set page(margin: (x: 36pt, top: 36pt, bottom: 46pt), footer: footer, footer-descent: 12pt)
  pagebreak(weak: true)
  if chapter.maps == () { title(chapter.head) }
  for (order, map) in chapter.maps.enumerate() {
    let body = if order == 0 { title(chapter.head) } + figure-of(map)
    if map.landscape { page(flipped: true, body) } else { body }
  }
  columns(2, gutter: 20pt, {
    body-of(chapter.head)
    if index == 0 and data.chapters.any(each => each.head.depth > 2) { contents }
    for entry in chapter.entries { keyed(entry) }
  })
}
