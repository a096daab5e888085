// A poster. poster.py describes its data, in which a square is the unit.
#import "common.typ": data, one-line, printed
#show: printed
#show heading: it => it.body

#let overlap = data.overlap * 1in
#let anchor(index, sheet) = label("page-" + str(index) + "-" + sheet.name)

// The part of a floor's map that begins at the cell x, y, with `unit` to a square.
#let window(floor, x, y, width, height, unit) = {
  let (left, top, across, down) = floor.box
  let map = image(floor.file, width: across * unit, height: down * unit, fit: "stretch")
  let whole = box(width: across * unit, height: down * unit, map)
  let moved = place(std.top + std.left, dx: (left - x) * unit, dy: (top - y) * unit, whole)
  box(width: width * unit, height: height * unit, clip: true, moved)
}

#let overview(index, floor) = layout(room => {
  let (xs, ys) = (floor.pages.map(each => each.x), floor.pages.map(each => each.y))
  let (x, y) = (calc.min(..xs), calc.min(..ys))
  let (width, height) = (calc.max(..xs) + floor.columns - x, calc.max(..ys) + floor.rows - y)
  let unit = calc.min(room.width / width, room.height / height, 0.4in)
  let at(east, south, body) = place(top + left, dx: (east - x) * unit, dy: (south - y) * unit, body)
  let plate(size, body) = box(fill: white, inset: size / 5, text(size: size, weight: "semibold", body))
  align(center, box({
    window(floor, x, y, width, height, unit)
    for (number, east, south) in floor.numbers {
      let figures = box(width: 9 * unit, align(center, plate(calc.min(unit * 1.1, 8pt), str(number))))
      at(east - 4, south, figures)
    }
    for sheet in floor.pages {
      let name = place(top + left, dx: 1pt, dy: 1pt, plate(calc.min(unit * 1.7, 13pt), sheet.name))
      let frame = box(width: floor.columns * unit, height: floor.rows * unit, stroke: 0.8pt, name)
      at(sheet.x, sheet.y, link(anchor(index, sheet), frame))
    }
  }))
})

#let index-sheet(index, floor) = page(margin: 0.5in, grid(
  rows: (auto, auto, 1fr, auto),
  gutter: 12pt,
  text(size: 19pt, weight: "semibold", heading(floor.title)),
  [
    #data.audience. One square is #floor.square, and prints at one inch, on #floor.pages.len()
    #if floor.pages.len() == 1 [page] else [pages]. Print at actual size (100%), on one side of the paper.
    Cut each page along the crop marks of its north and west edges, and lay it on the overlap of its neighbours.
  ],
  overview(index, floor),
  [#box(grid(columns: (1in,) * 4, rows: 7pt, stroke: 0.5pt, ..([],) * 4)) #h(6pt) Each part must measure one inch (25.4 mm).],
))

// Two marks at each corner. They point along the cuts, from the overlap out into the margin.
#let crop-marks(width, height) = {
  for (x, east) in ((0pt, -1), (width, 1)) {
    for (y, south) in ((0pt, -1), (height, 1)) {
      for stroke in (2pt + white, 0.5pt + black) {
        let (near, far) = (4pt, overlap + 11pt)
        place(top + left, line(start: (x + east * near, y), end: (x + east * far, y), stroke: stroke))
        place(top + left, line(start: (x, y + south * near), end: (x, y + south * far), stroke: stroke))
      }
    }
  }
}

#let map-page(index, floor, sheet) = page(flipped: floor.landscape, margin: 0pt, {
  let (width, height) = (floor.columns * 1in, floor.rows * 1in)
  let joins = sheet.joins.pairs().filter(((_, name)) => name != none).map(((side, name)) => side + " " + name)
  let caption = text(size: 7.5pt, grid(
    columns: (auto, 1fr, auto),
    gutter: 1em,
    [#text(weight: "semibold", heading(level: 2, sheet.name))#anchor(index, sheet)],
    one-line(floor.title),
    [from #sheet.x,#sheet.y] + if joins != () [ · joins #joins.join(", ")],
  ))
  let (x, y, more) = (sheet.x - data.overlap, sheet.y - data.overlap, 2 * data.overlap)
  place(center + horizon, box(width: width, height: height, {
    set align(left + top)
    place(top + left, dx: -overlap, dy: -overlap, window(floor, x, y, floor.columns + more, floor.rows + more, 1in))
    place(top + left, dx: 8pt, dy: -overlap - 8pt, box(width: width - 16pt, caption))
    crop-marks(width, height)
  }))
})

#for (index, floor) in data.floors.enumerate() {
  index-sheet(index, floor)
  for sheet in floor.pages { map-page(index, floor, sheet) }
}
