### The browser page.

page-game =
    { $game ->
        [xiangqi] Xiangqi
       *[chess] Chess
    }
page-red =
    { $game ->
        [xiangqi] Red
       *[chess] White
    }
page-notation-name =
    { $name ->
        [chinese] 炮二平五
        [chinese-traditional] 馬８進７
        [wxf] WXF
        [vietnamese] Tiếng Việt
        [san] SAN
        [lan] LAN
        [figurine] Figurine
        [iccs] ICCS
        [uci] UCI
       *[other] { $name }
    }
page-black = Black
page-language = Language
page-theme = Light or dark
page-notation = Notation

## The board

page-board = Board
page-first = Start (Home)
page-back = Back (←)
page-forward = Forward (→)
page-last = End (End)
page-flip = Flip the board (F)
page-reset = New search
page-paste = Paste a FEN, or moves in any notation
page-go = Go
page-moves = Moves
page-no-line = Move a piece, or choose a move below.
page-copy-fen = Copy FEN
page-impossible = No move can be played from this set-up

## The explorer

page-move = Move
page-game-count = Games
page-draw = Draw
page-total = Total
page-no-result = No result
page-no-moves = No game goes on from here
page-no-moves-hint = Take a move back, or loosen the filters.

## Setting up

page-set-up = Set up
page-set-up-hint = Choose a piece and click the board. Drag a piece to move it, or off the board to remove it.
page-erase = Remove pieces
page-clear-board = Clear the board
page-usual-start = Usual start
page-as-pattern = As a pattern
page-pattern-hint = The list shows games with these pieces on these squares, whatever else stands.
page-exactly = Exactly
page-turn = To move
page-search-exactly = Search this position

## The list of games

page-counted =
    { $count } { $count ->
        [one] game
       *[other] games
    }
page-length =
    { $count } { $count ->
        [one] ply
       *[other] plies
    }
page-with-copies = Copies among them: { $count }
page-names-matched = Names matched: { $names }
page-sort = Order
page-sort-newest = Newest first
page-sort-oldest = Oldest first
page-sort-highest = Highest rated
page-sort-lowest = Lowest rated
page-sort-longest = Longest
page-sort-shortest = Shortest
page-sort-first = As indexed
page-sort-last = Last indexed
page-previous-page = Previous page
page-next-page = Next page
page-no-games = No game matches
page-empty-library = The database has no games of this kind
page-empty-library-hint = Add some with: qiku index FOLDER
page-damaged = Damaged

## One game

page-close-game = Close the game (Esc)
page-explore-here = Explore from here
page-details = Details
page-source = File

## Filters

page-filters = Filters
page-more-filters = More filters
page-clear-filters = Clear filters
page-any = Any
page-wins = { $side } wins
page-filter-player = Player
page-filter-colour = Playing as
page-filter-opponent = Opponent
page-filter-event = Event
page-filter-from = From year
page-filter-to = To year
page-filter-result = Result
page-filter-mirror = Mirrored too
page-filter-copies = Count copies
page-filter-site = Place
page-filter-opening = Opening code
page-filter-min-elo = Least rating
page-filter-min-plies = Fewest plies
page-filter-max-plies = Most plies
page-filter-material = Material
page-filter-sequence = Moves in a row
page-filter-comment = Comment
page-filter-tag = Tag
page-filter-source = File
page-filter-variations = In variations too
page-filter-either-colour = Sides swapped too
page-filter-intact = No damaged games

## Downloads

page-download = Download
page-format = Format
page-usual = Usual
page-encoding = Encoding
page-position-rows = A row for each move (JSONL, CSV, Parquet)
page-no-comments = Leave out comments
page-no-variations = Leave out variations
page-lossy = Write ? for characters the encoding lacks
page-close = Close
page-preparing = Preparing the file…
page-saved = Saved: { $name }
page-loss = { $what } (games: { $games }, the first #{ $first })
page-more-losses = and { $count } more
page-book-positions = Positions in the book: { $count }
page-book-unwritable = Positions whose keys OBK cannot store: { $count }

## Failures

page-failed = That did not work
page-unreachable = The server does not answer. Is qiku serve still running?

## Pasting

page-paste-nothing = There is no move or position in this text
page-paste-gap = These moves start at { $number } but the board has not come that far
