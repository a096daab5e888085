// One map on a page of its own size, for other templates to place.
#set document(date: none)
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#image(json("data.json").file)
