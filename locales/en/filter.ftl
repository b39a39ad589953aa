### Filters that make no sense.

filter-error = { $field }: { $fault }
filter-try-opening = { $fault }; try { $name }

## What is wrong

filter-repeated = it can be given only once
filter-not-a-switch = it is true or false, not `{ $text }`
filter-not-a-number = `{ $text }` is not a whole number such as 20
filter-not-a-name = `{ $text }` is not a name
filter-not-a-result = `{ $text }` is not 1-0, 0-1, 1/2-1/2 or *
filter-not-a-game = `{ $text }` is not xiangqi or chess
filter-not-a-speed = `{ $text }` is not ultrabullet, bullet, blitz, rapid, classical or correspondence
filter-not-a-tag-test = `{ $text }` is not a tag with a test, as in Event=Cup, Round==1 or WhiteElo>=2700
filter-not-a-code-range = `{ $text }` is not a range of codes such as B20-B99
filter-empty-range = it is greater or later than `{ $field }`, so nothing can match
filter-needs-position = it needs a position, a pattern or material
filter-needs-database = it needs a database
filter-other-game = it is not { $game }, which the other filters ask for
filter-fen-field = `{ $text }` is no side, castling right, square or counter
filter-impossible = no move can be played, as { $fault }
filter-no-start = no move can be played from this set-up
filter-not-a-move = `{ $word }` is not a move in any notation that qiku reads
filter-unplayable = { $error } `{ $word }` for { $side } at ply { $ply }, read as { $game }
filter-no-such-move = `{ $word }` is no move of { $game }
filter-sequence-length = give from 1 to { $most } moves
filter-empty-pattern = name a piece and its square, as in `Ne4`
filter-pattern-piece = `{ $word }` does not start with the FEN letter of a { $game } piece
filter-pattern-square = `{ $word }` does not end in a { $game } square, as `Ne4` and `Pc?` do
filter-square-taken = two pieces are on this square
filter-one-side = give both sides, as in `KRP v KR`
filter-not-a-piece = `{ $letter }` is not a { $game } piece
filter-no-such-opening = no opening has `{ $name }` in its name
