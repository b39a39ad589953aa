## What an export had to change or leave out

loss-notation = { $asked } is not a notation of { $game }, so { $used } was used
loss-character = `{ $character }` is not in { $encoding } and became `?`
loss-control-in-comment = a control character in a comment became `?`
loss-control-in-tag = a control character in a tag was spelt out, as in `\u001b`
loss-brace-in-comment = a `{ "}" }` in a comment became `)`
loss-unpaired-bracket = a bracket with no partner in a comment was made full-width, since ElephantEye would lose the moves after it
loss-tag-in-comment = a `[` in a comment that would have started a game became `(`
loss-long-comment = a long comment was broken into lines
loss-quoted-field = the `[` of a DhtmlXQ field in a tag or comment became `(`
loss-tag-name = the tag { $old } became { $new }, a name that PGN allows
loss-line-break-in-tag = a line break in a tag became a space
loss-tag = { $format } has no field for the tag { $name }
loss-tag-end = the tag { $name } was cut to the { $bytes } bytes that xqf holds
loss-glyphs = { $format } has no glyphs, so they became comments
loss-comment-place = a comment before a variation was moved after its first move
loss-widened = a `{ $character }` that dhtmlxq would misread was made full-width
loss-formula = a cell that a spreadsheet would take for a formula got a `'` in front
