### Filters that make no sense.

filter-error = { $field }: { $fault }
filter-try-opening = { $fault }; try { $name }

## What is wrong

filter-repeated = it can be given only once
filter-not-a-switch = it is true or false, not `{ $text }`
filter-not-a-number = `{ $text }` is not a whole number such as 20
filter-out-of-range = `{ $text }` is not from 0 to 4,294,967,295
filter-not-a-name = `{ $text }` is not a name
filter-not-a-result = `{ $text }` is not 1-0, 0-1, 1/2-1/2, *, won or lost
filter-not-a-game = `{ $text }` is not xiangqi or chess
filter-not-a-speed = `{ $text }` is not ultrabullet, bullet, blitz, rapid, classical or correspondence
filter-not-a-tag-test = `{ $text }` is not a tag with a test, as in Event=Cup, Round==1 or WhiteElo>=2700
filter-not-a-code-range = `{ $text }` is not a range of codes such as B20-B99
filter-empty-range = it is greater or later than `{ $field }`, so nothing can match
filter-no-such-theme = `{ $text }` is no theme; `qiku themes` lists them
filter-not-an-eval-test = `{ $text }` is not a comparison in pawns, such as >=3 or <-1.5
filter-not-negatable = `{ $text }` is not a filter with its text, as in event=Blitz or theme=stalemate
filter-needs = it needs `{ $field }`
filter-needs-either = it needs `{ $field }` or `{ $other }`
filter-needs-moves = it applies to none of the other filters; give a position or moves
filter-needs-player = won and lost need one player to be named
filter-not-for-exploring = the moves of different positions cannot be listed together
filter-mate-too-long =
    { $game ->
        [chess] in chess, mates in 1 to { $most } can be proved; for longer ones, ask for xiangqi games alone
       *[xiangqi] mates in 1 to { $most } can be proved
    }
filter-out-of-turn = `{ $word }` is written as one side's move, but it is the other's turn
filter-too-many-wildcards = a move may have { $most } wildcards; * stands for any move
filter-needs-position = it needs a position, a pattern, material or the theme of a position
filter-needs-database = it needs a database
filter-other-game = it is not { $game }, which the other filters ask for
filter-either-game = these moves are legal in both xiangqi and chess; say which game is meant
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
