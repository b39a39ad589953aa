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

page-board = Board. Arrow keys choose a square, and Enter takes or puts a piece
page-first = Start (Home)
page-back = Back (←)
page-forward = Forward (→)
page-last = End (End)
page-flip = Flip the board (F)
page-reset = Reset
page-moves = Moves
page-no-line = Move a piece, or choose a move below.
page-copy-fen = Copy FEN
page-impossible = No move can be played from this set-up: { $reason }
page-settings = Settings
page-copied = Copied
page-to-move = { $side } to move
page-either-to-move = Either side to move
page-skip-to-filters = To the filters (/)
page-skip-to-games = To the list of games
page-back-to-game = Back to the game
page-piece-xiangqi =
    { $letter ->
        [k] general
        [a] advisor
        [b] elephant
        [n] horse
        [r] chariot
        [c] cannon
       *[p] soldier
    }
page-piece-chess =
    { $letter ->
        [k] king
        [q] queen
        [r] rook
        [b] bishop
        [n] knight
       *[p] pawn
    }

## The explorer

page-move = Move
page-game-count = Games
page-draw = Draw
page-total = Total
page-no-result = No result
page-share = Share
page-score = Score
page-score-meaning = Of the player who is named, or else of the side that moves. A draw counts half
page-scores-of = Results of { $name }
page-both-colours = Both
page-outcome-won = Won
page-outcome-drawn = Drawn
page-outcome-lost = Lost
page-games-end-here = No game goes on from here. Ending here: { page-counted }
page-none-reach = No matching game reaches this position
page-none-from-start = No matching game begins from the usual start
page-total-set-ups =
    The list has { $count } more, which { $count ->
        [one] does
       *[other] do
    } not begin from this position.
page-total-near =
    The list has { $count } more { $count ->
        [one] game that only comes
       *[other] games that only come
    } near this position.
page-total-ending = Ending here: { page-counted }.
page-total-copies = A game whose copies differ here counts under each of their moves.

## Setting up

page-set-up = Set up
page-set-up-hint = Click a piece and then a square to move it, or drag it. To add one, choose it here and click the board.
page-move-pieces = Move pieces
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
page-no-games = No game matches
page-empty-library = The database has no games of this kind
page-damaged = Damaged
page-pages = Pages
page-turn-first = First page
page-turn-back = Previous page
page-turn-forward = Next page
page-turn-last = Last page
page-undated = Left out for having no date: { $count }
page-remove-matches = Remove these games from the library…
page-add-games = Add games
page-hint-other-game = Under { $name }
page-hint-back = One move earlier
page-hint-any-position = In any position
page-hint-without = Without “{ $filter }”
page-no-hint = No one change finds any. Go further back, or clear the filters.
page-result-red =
    { $game ->
        [xiangqi] 1–0
       *[chess] 1–0
    }
page-result-draw = ½–½
page-result-black = 0–1
page-result-unknown = { "*" }

## One game

page-close-game = Close the game (Esc)
page-explore-here = Explore from here
page-details = Details
page-game-not-loaded = This game could not be loaded.
page-source = File
page-damage = Damaged: { $reason }
page-faulty-move = { $fault } at ply { $ply }: { $side } { $piece } from { $from } to { $to }
page-point = file { $file }, rank { $rank }
page-tags-and-copies = Tags and copies
page-start = Start
page-current-move = Current move
page-main-line = To the main line
page-variation = Variation { $move }
page-fork = Next
page-fork-keys = The next moves: ↑ and ↓ choose, → plays
page-evaluation = The engine's evaluation
page-clock = { $time } left
page-glyph =
    { $meaning ->
        [good] Good move
        [mistake] Mistake
        [brilliant] Brilliant move
        [blunder] Blunder
        [interesting] Interesting move
        [dubious] Dubious move
        [forced] The only move
        [level] Level
        [unclear] Unclear
        [red-slightly] { page-red } is slightly better
        [black-slightly] Black is slightly better
        [red-better] { page-red } is better
        [black-better] Black is better
        [red-wins] { page-red } is winning
        [black-wins] Black is winning
        [zugzwang] Zugzwang
        [space] More space
        [development] A lead in development
        [initiative] The initiative
        [attack] An attack
        [compensation] Compensation
        [counterplay] Counterplay
        [time] Time trouble
        [idea] With the idea
        [against] Aimed against
        [better] Better is
        [worse] Worse is
        [editor] The editor's note
        [novelty] Novelty
       *[unnamed] PGN's annotation number { $number }
    }

## Filters

page-filters = Filters
page-more-filters = More filters
page-clear-filters = Clear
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
page-filter-speed = Speed
page-filter-opening = Opening
page-filter-min-elo = Lowest rating
page-filter-max-elo = Highest rating
page-filter-min-plies = Fewest plies
page-filter-max-plies = Most plies
page-filter-material = Material
page-filter-sequence = Moves in a row
page-filter-comment = Comment
page-filter-tag = Tag
page-filter-source = File
page-filter-variations = In variations too
page-filter-either-colour = Sides swapped too
page-filter-mate = Ends in mate
page-filter-intact = No damaged games
page-filter-theme = Theme
page-filter-list = List
page-filter-near = Similar positions
page-filter-mate-in = Forced mate
page-filter-eval = Evaluation
page-filter-then = Then these moves
page-filter-within = How soon
page-filter-not = Leave out
page-filter-with = { $field }: { $value }
page-speed =
    { $speed ->
        [ultrabullet] Ultrabullet
        [bullet] Bullet
        [blitz] Blitz
        [rapid] Rapid
        [classical] Classical
       *[correspondence] Correspondence
    }
page-suggestions = Suggestions
page-example = For example: { $example }
page-example-player =
    { $game ->
        [xiangqi] Xu Yinchuan
       *[chess] Carlsen
    }
page-example-opening =
    { $game ->
        [xiangqi] Screen Horse
       *[chess] Najdorf
    }
page-example-material =
    { $game ->
        [xiangqi] KRA*B* v KAABB
       *[chess] KRP v KR
    }
page-example-sequence =
    { $game ->
        [xiangqi] C2.5 H8+7
       *[chess] Bxh7+ Kxh7
    }
page-bad-filter = “{ $field }” needs correcting
page-correct-filter = Go to it
page-such-as = e.g. { $example }

## Downloads

page-download = Download
page-usual = Usual
page-close = Close
page-preparing = Preparing the file…
page-saved = Saved: { $name }
page-loss = { $what } (games: { $games }, the first #{ $first })
page-more-losses = and { $count } more
page-book-positions = Positions in the book: { $count }
page-book-set-ups = Left out, as they do not begin from the usual start: { page-counted }
page-book-copies = Copies of a game count once in a book
page-export-limited = The list has { $count }. To get more of them, raise “{ page-option-limit }”
page-export-repeats = Left out, as they would repeat a position: { page-counted }
page-book-unwritable = Positions whose keys OBK cannot store: { $count }
page-kind-games = Games
page-kind-sheet = Sheet to print
page-kind-book = Opening book
page-sheet-hint = A diagram of each game where it matches, with the moves that follow on a page of their own. Open the file in a browser to print it.
page-sheet-start-hint = A diagram of each game's start, which suits studies. For whole games, first search for a position, a pattern or material.
page-book-hint = These games merged by position, each counted once. PGN and XQF give one tree to read; the others are for engines.
page-option-format = Format
page-option-output-encoding = Encoding
page-option-no-comments = Leave out comments
page-option-no-variations = Leave out variations
page-option-no-own-notes = Leave out my own notes
page-option-from-match = Start each game where it matches
page-option-rows = A row for each move
page-option-lossy = Write ? for characters the encoding lacks
page-option-limit = Most diagrams
page-option-before = Plies earlier
page-option-shuffle = In a random order
page-option-hide-captions = Name the games only among the solutions
page-option-merge = Merge them into one tree
page-option-depth = Depth in plies
page-option-min-games = Fewest games of a move
page-option-side = Moves of

## Failures

page-failed = That did not work
page-unreachable = qiku does not answer. Is it still running?
page-retry = Retry

## Pasting

page-paste-nothing = There is no move or position in this text
page-paste-gap = These moves start at { $number } but the board has not come that far
page-paste-wrong-side = { $word } is written as a move of { $other }, but here it is { $side } to move
page-paste-played-for = “{ $word }” has the other side’s number or numerals, and was played for { $side }.
page-paste = Paste a game, moves or a FEN
page-go = Go
page-paste-example =
    { $game ->
        [xiangqi] Moves look like 1. 炮二平五 马８进７ or 1. C2.5 H8+7
       *[chess] Moves look like 1. e4 e5 2. Nf3
    }
page-paste-several = The text has { $count } games. This is the first.
page-paste-read = Plies now on the board: { $count }
page-paste-long = The board takes at most { $count } plies. Add this game to the library to read it.

## Novelties

page-find-novelty = Find the novelty
page-novelty = Novelty
page-no-novelty = None: other games in the library reach each of these positions.
page-known-moves = Before it, the position is known from { page-counted }, with
page-known-end = No other game goes on from the position before it. Found there: { page-counted }

## The report

page-report = Opponent report
page-report-hint = What a player opens with, what has changed lately and where the results are worst, on a page to print.
page-report-on = Report on
page-report-against = Games against (optional)
page-report-board = the position on the board
page-report-unused = A report takes whole games with both colours, so it does not use: { $filters }
page-report-open = Open the report
page-report-whom = Name the player.
page-report-no-games = No game of { $name } is found here. Check the name, the year, and whether it is xiangqi or chess.
page-report-ready = The report on { $name }
