### The help. `help-COMMAND-OPTION` is used where there is one, and `help-option-OPTION` otherwise.
### Lines are wrapped only at spaces, so keep Chinese clauses short.

help-usage = Usage:
help-options = { "[OPTIONS]" }
help-examples = Examples:
help-env = { $help } [env: { $name }]
help-default = { $help } [default: { $value }]
help-choices = { $help } [possible values: { $values }]

## Headings

help-heading-commands = Commands
help-heading-arguments = Arguments
help-heading-options = Options
help-heading-position = Position
help-heading-players = Players
help-heading-game = Game
help-heading-record = Record
help-heading-output = Output
help-heading-training-sets = Training sets
help-heading-everywhere = Everywhere

## The names of values

help-value-command = COMMAND
help-value-file = FILE
help-value-file-html = FILE.html
help-value-path = PATH
help-value-n = N
help-value-fen = FEN
help-value-moves = MOVES
help-value-pieces = PIECES
help-value-name = NAME
help-value-game = GAME
help-value-text = TEXT
help-value-date = DATE
help-value-result = RESULT
help-value-speed = SPEED
help-value-ids = IDS
help-value-id = ID
help-value-test = TEST
help-value-filter-text = FILTER=TEXT
help-value-encoding = ENCODING
help-value-notation = NOTATION
help-value-format = FORMAT
help-value-rows = ROWS
help-value-names = NAMES
help-value-size = SIZE
help-value-share = SHARE
help-value-range = RANGE
help-value-by = BY
help-value-side = SIDE
help-value-numbers = NUMBERS
help-value-name-text = NAME=TEXT
help-value-query = QUERY
help-value-shell = SHELL
help-value-lang = LANG

## Options of many commands

help-qiku = Index, search and export large collections of xiangqi and chess games
help-help = Print this message or the help of the given subcommand(s)
help-option-help = Print help
help-option-version = Print version
help-option-lang = en, zh-CN or zh-TW [env: QIKU_LANG] [default: the system's]
help-option-db = The database
help-option-threads = How many threads to use [default: all]
help-option-paths = Files, folders or archives; - is standard input
help-option-encoding = The files' encoding, where the guess is wrong: gbk, big5, windows-1251, ...
help-option-strict = Fail if anything has a problem
help-option-sort = Dates, ratings and lengths go from the greatest down
help-option-reverse = Sort the other way
help-option-limit = At most this many games
help-option-output = A file, or FOLDER/ for a file per game [default: standard output]
help-option-force = Replace files that exist
help-option-keep-folders = With -o FOLDER/, keep the sources' folders and name each file by its title
help-option-format = { "[" }default: from the extension of -o, else pgn]
help-option-notation = How to write the moves
help-option-rows = What a row of jsonl, csv or parquet is
help-option-columns = The columns of those rows, as in fen,move,mover_elo
help-option-output-encoding = utf-8, gbk, gb18030, big5, ...
help-option-lossy = Write ? for a character that the encoding lacks, and list them
help-option-no-comments = Leave out comments and glyphs
help-option-no-variations = Leave out variations
help-export-no-own-notes = Leave out the notes that you have added, and keep those of the files
help-option-mark = Put a comment at the ply that matched
help-option-from-match = Start each game at the ply that matched, as a set-up
help-option-before = Start this many plies before that
help-option-merge = Write one tree for each start, with all the games' moves and notes
help-option-shuffle = Put a sheet's exercises in a random order, which --seed chooses
help-option-hide-captions = Name a sheet's games only among the solutions
help-option-add-opening = Add the opening's code and name to games whose tags lack them
help-option-split = Write numbered files of at most this size, such as 500MB
help-option-sample = Only this share of the games, as 0.1 or 10%
help-option-sample-positions = Only this share of the positions
help-option-seed = Draw another sample
help-option-plies = Only the positions after this many plies: 16, 10-40 or 60-
help-option-distinct = Each position once: in rows of positions, or as the start of a game with --from-match

## Filters

help-option-fen = This position, by any move order
help-option-moves = The position these moves reach, from --fen or the usual start
help-option-line = Games that begin with exactly these moves
help-option-sequence = These moves one after another, anywhere in a game; ? is any file, rank or number, * any ply, RxNc3 takes a knight
help-option-near = Up to this many pieces of --fen or --moves may be moved, missing or extra
help-option-theme = A named idea, such as 马后炮 or greek-gift; `qiku themes` lists them
help-option-eval = Some move's evaluation in pawns, such as '>=3': for the named player, or else for Red or White
help-option-then = These moves are played from a position that the other filters match
help-option-within = Up to this many other plies may come before those of --then
help-option-mate-in = The game ends in a mate in N that is forced: up to 3, or in xiangqi up to 5 by checks
help-option-not = Leave out the games that a filter matches, as in event=Blitz
help-option-pattern = Pieces on squares: "Ce2 nc7"; ? is any file or rank, ! none, . an empty square
help-option-material = Exactly these pieces: "KRP v KAABB" or "炮高兵 v 士象全"; P* is any number
help-option-lasting = The position holds for this many more plies, or to the end
help-option-mate = The main line ends in mate
help-option-mirror = Xiangqi: the left-right mirror image as well
help-option-either-colour = With the sides swapped as well
help-option-variations = Look inside variations as well
help-option-player = Either player, in any script or in pinyin; =NAME is that spelling alone
help-option-opponent = The other player
help-option-red = The player of Red or White [alias: --white]
help-option-black = The player of Black
help-option-not-player = Leave out this name
help-option-min-elo = Both players are rated at least this
help-option-max-elo = Both players are rated at most this
help-option-game = Xiangqi or chess
help-option-event = Part of the event or the title
help-option-site = Part of the place's name
help-option-from = Played on or after 1999, 1999-05 or 1999-05-22
help-option-to = Played on or before
help-option-result = 1-0, 0-1, 1/2-1/2 or *
help-option-opening = Part of an opening's name, or a code, prefix or range such as B20-B99
help-option-speed = Ultrabullet, bullet, blitz, rapid, classical or correspondence
help-option-min-plies = At least this many plies in the main line
help-option-max-plies = At most this many
help-option-id = These records: 7,12, or @FILE, or - for standard input
help-option-source = The file or folder it was read from; in a search, also part of its name
help-option-tag = NAME=PART, NAME==WHOLE, NAME!=WHOLE, or NAME and <, <=, > or >= a number or date
help-option-comment = Part of a comment
help-option-intact = Leave out damaged games
help-option-unique = Each game once, with its copies merged
help-option-superseded = Only the old versions of games that were corrected in their files
help-option-missing = Only the records that their files no longer hold
help-option-list = The games and positions of this list, in its order

## qiku index

help-index = Read files, folders and archives into the database
help-index-prune = Delete the games that are proved to be no longer in the files under these paths
help-index-reread = Read unchanged files too, guessing their encodings afresh
help-index-restore = Bring back the removed games that these files hold
help-index-json = Print the summary as JSON
help-index-no-filters = Forget the filters that these files were indexed with, and add the rest of their games

## qiku search

help-search = List the games that match
help-search-count = Print only how many records match
help-search-notation = How to write the matching move
help-search-json = A line of JSON for each game

## qiku explore

help-explore = Show the moves played from a position, with their results
help-explore-copies = Count every record, not each game once
help-explore-depth = Print a tree this many plies deep
help-explore-limit = At most this many moves of each position [default: all, but 3 further down a tree]
help-option-min-games = Only the moves that were played in at least this many games
help-explore-json = Print JSON

## qiku openings

help-openings = List games and scores by opening
help-openings-by = What a row stands for
help-openings-limit = At most this many rows, for each colour if a player is named
help-openings-json = Print JSON, a row to a line

## qiku report

help-report = Prepare for an opponent: repertoire, changes, worst lines and recent games
help-report-note = --player names the subject, and --opponent adds the games between the two.
help-report-output = Write a printable page, with diagrams and a chart
help-report-force = Replace the file if it exists
help-report-json = { help-explore-json }

## qiku novelty

help-novelty = Find where games leave known practice
help-novelty-note = Files, --moves or --id name the games. The other filters say what counts as known.
help-novelty-paths = Files, folders or archives with the games; or give --moves or --id
help-novelty-output = Write the games to this file, with each finding as a comment
help-novelty-force = { help-report-force }
help-novelty-json = Print JSON, a game to a line
help-novelty-variations = Answer for each line of the games, and not only for the main line
help-themes = List the ideas that --theme finds, with their definitions
help-themes-game = Only those of xiangqi or of chess
help-themes-json = Print JSON, a theme to a line

## qiku book

help-book = Merge the games that match into an opening book
help-book-output = The book: .bin (Polyglot), .obk, .epd, or one tree as .pgn or .xqf
help-book-force = { help-report-force }
help-book-depth = How many plies of each game count
help-book-side = Only this side's moves

## qiku show

help-show = Show one game and its board
help-show-id = The game's id, as search lists it
help-show-ply = The board after this many plies; 0 is the start [default: the end]
help-show-flip = Put Black at the bottom
help-show-svg = Draw only the board, as SVG, to standard output or to a new file

## qiku export

help-export = Write the games that match

## qiku convert

help-convert = Write games straight from files, with no database

## qiku players

help-players = List people with their spellings, or say which names are one person
help-players-name = Only the people whom this name finds
help-players-join = Say that two names are one person, who then goes by the first
help-players-split = Take back a join, or part a name from the person whose short form or pinyin it would be
help-players-suggest = List pairs of names that are likely to be one person, those with the most games first
help-players-accept = Join the suggested pairs with these numbers, as in 1-20,23
help-players-reject = Stop suggesting the pairs with these numbers
help-players-import = Join the aliases in a spelling file of Scid's
help-players-limit = At most this many
help-option-json = A line of JSON for each

## qiku copies

help-copies = List the games that have copies, or overrule the rule
help-copies-join = Say that two records are copies of one game
help-copies-split = Say that a record is a copy of no other
help-copies-conflicts = Only the games whose copies disagree about a player, the date or the result
help-copies-json = { help-search-json }

## qiku edit

help-edit = Correct tags, without touching the files
help-edit-set = Give a tag this text in the records that match
help-edit-revert = Take back every edit of the records that match
help-edit-undo = Take back the latest --set or --revert
help-edit-save = Write all edits, removals, joins, splits and rejections to a new text file; - is standard output
help-edit-apply = Apply a file that --save wrote
help-history = List the edits, removals, joins and splits that have been made
help-history-clear = Empty the list, make deletions final and give their space back
help-history-all = List the actions that were undone or cleared too
help-history-limit = { help-players-limit }
help-undo = Take back the latest action, or any other
help-undo-id = The action, by its id in `qiku history`
help-note = List, write or delete your own notes on a game. Its file is not changed
help-note-id = The record
help-note-ply = The note is about the move at this ply of the main line; by default, the start
help-note-variation = Go on from there with these moves, which become a variation
help-note-comment = Your comment on the last of those moves. An empty one deletes it
help-note-glyph = Your glyph for it: ! ? !! ?? !? ?!, or a number. 0 deletes it
help-note-delete = Delete your notes on that move, or your variation from it on
help-note-merge = Take the comments, glyphs and variations of this annotated version of the game
help-list = Show or change your lists of games and positions
help-list-name = The list; with none, all are named
help-list-add = Add the games that match, each at its match if the filters find a ply
help-list-ply = Add the position after this ply instead
help-list-before = Add the position this many plies before the match
help-list-limit = Add at most this many
help-list-sort = Add them in this order
help-list-remove = Take out the items at these places, as in 2,5
help-list-move-item = Move the item at the first place to the second
help-list-rename = Give the list this name
help-list-delete = Delete the list. Its games stay
help-add = Store one game of your own, as a PGN file beside the database, and print its id
help-add-file = A file that holds the game
help-add-moves = The game's moves, in any notation
help-add-fen = The position that they start from
help-add-set = Give it this tag, as in Red=李华
help-option-yes = Do not ask

## qiku problems

help-problems = List what could not be read, and why
help-problems-skipped = List instead the files that were skipped for holding no games
help-problems-dismiss = Stop listing these. Their games stay as they are

## qiku stats

help-stats = Count what the database holds
help-stats-json = Print JSON, with every year

## qiku check

help-check = Verify the database and its index
help-check-repair = First read damaged records again from their files, and build the index again

## qiku remove

help-remove = Delete the records that match, after asking

## qiku sql

help-sql = Run read-only SQL
help-sql-note = Views: games, tags, moves. Functions: positions(ID), games_at(FEN).
help-sql-query = One statement
help-sql-json = A line of JSON for each row

## qiku serve

help-serve = Search by moving pieces, in a browser
help-serve-paths = Files and folders to index while the page already answers
help-serve-port = The port on this computer; 0 takes any that is free
help-serve-open = Show the page in the browser
help-serve-read-only = Refuse every change to the database

## qiku completions

help-completions = Print a shell's completion script
help-completions-shell = The shell

## qiku man

help-man = Print the man page
