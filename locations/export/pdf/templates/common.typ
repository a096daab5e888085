// What booklets and posters share. typesetting.py writes data.json.
#let data = json("data.json")

// One line of text, cut off at the width of its container.
#let one-line(body) = box(width: 100%, height: 1em, clip: true, outset: (y: 0.3em), box(width: 1000cm, body))

#let printed(body) = {
  set document(title: data.title, date: none)
  set page(width: data.paper.at(0) * 1in, height: data.paper.at(1) * 1in)
  set text(font: data.families, size: 9.5pt, hyphenate: false)
  set par(leading: 0.55em, spacing: 0.95em)
  // A word that is wider than a column may break anywhere.
  show regex("[\p{Latin}\p{Greek}\p{Cyrillic}[:graph:]]{36,}"): word => {
    word.text.clusters().chunks(6).map(letters => box(letters.join())).join()
  }
  context {
    let pages = counter(page).final().first()
    assert(pages <= data.limit, message: "too many pages: " + str(pages))
  }
  body
}
