### What could not be read.

problem-quoting = { $problem } `{ $text }`
problem-at-ply = { $problem } at ply { $ply }
problem-claim = { $result } in { $ids }

## Games and files

problem-marked-damaged = marked as damaged: { $words }
problem-unexplained-damage = marked as damaged, with no reason given
problem-stops-inside-game = the file stops inside this game
problem-two-readings = the moves are legal in two readings
problem-unclosed-comment = a comment is never closed
problem-unclosed-variation = a variation is never closed
problem-loose-variation = a variation names a move that its line does not have
problem-part-of-move = a line ends in part of a move
problem-number-jump = move number { $next } follows { $last }, so moves may be missing
problem-results-differ = the Result tag, which stands, says { $tagged }, but the moves end in { $ending }
problem-copies-disagree = copies disagree about the result: { $claims }
problem-bad-bytes = some bytes are not { $encoding } and were replaced
problem-odd-xqf-header = XQStudio would refuse this file's version ({ $version }) or keys
problem-unreadable-fen = unreadable FEN: { $fault }
problem-unreadable-setup = the set-up is unreadable
problem-shared-square = the set-up has two pieces on { $square }
problem-impossible-setup = impossible set-up: { $fault }
problem-variant = { $name } is a variant that qiku does not play
problem-illegal-list = nearly every game in this list is illegal, so it is taken for another variant
problem-no-moves = headers with no moves
problem-no-start = the line has neither `start` nor `game`
problem-bad-json = not a game in JSON: { $cause }
problem-bad-xml = the XML is broken at byte { $byte }: { $cause }
problem-bad-entry = the library's entry holds no whole game
problem-stops-inside-header = the file stops at byte { $byte }, inside its header
problem-stops-after-moves = the file stops after { $moves } of its moves
problem-games-missing = the library is cut off or corrupt, with { $games } games to come
problem-missing-part = the base cannot be read without { $file }, which is missing
problem-read-without-part = { $file } is missing, so the games were read without the names or notes that it holds
problem-corrupt-part = { $file } is cut off or corrupt
problem-lone-index = it is only the index of a ChessBase or Scid base, whose other files must lie beside it under the same name
problem-outside-part = game { $game } of the base lies outside its .{ $extension } file, which is cut off or corrupt
problem-corrupt-notes = some of the game's notes are corrupt
problem-row-width = the row has { $cells } cells, but the header has { $columns }
problem-open-quote =
    a quote in this row is not closed, so { $lines ->
        [one] it is
       *[other] { $lines } lines are
    } not read
problem-broken = it is cut off or corrupt { $at }: { $cause }
problem-unclosed-tar = it is cut off after { $members } members
problem-duplicate-members = several members have one name, and only the last of them was read

## How far a broken file was read

problem-reached-start = at its start
problem-reached-line = after line { $line }
problem-reached-byte = after byte { $byte }
problem-reached-games = after { $games } games
problem-reached-members = after { $members } members

## What qiku can name but not read

problem-unsupported-format = the { $name } format is not supported
problem-unsupported-archive = { $name } archives are not supported
problem-unsupported-packing = it is packed in a way that is not supported: { $method }
problem-unsupported-encryption = it is encrypted, which is not supported
problem-unsupported-unmarked-utf16 = it is UTF-16 with no byte order mark
problem-unsupported-cbr-version = CBR version { $version } is not known
problem-unsupported-chessbase-mode = its moves are in ChessBase's mode { $mode }, which is not supported; export it from ChessBase as PGN
problem-unsupported-lettered-dhtmlxq = the old DhtmlXQ move list, with letters, is not supported
problem-unsupported-diagram = its set-up is drawn as a diagram, which qiku cannot read
problem-unsupported-arrow-grid = it is laid out with a grid of arrows, which qiku cannot read
problem-unsupported-wxf-blocks = it is laid out with SETUP, DIAG or VAR blocks, which qiku cannot read
problem-unsupported-layout = it has many moves, but in no layout that qiku can follow

## Limits

problem-limit-game-bytes = the game is longer than { $mib } MiB
problem-limit-moves = it has more than { $most } moves
problem-limit-items = it has more than { $most } moves and notes
problem-limit-tags = it has more than { $most } tags
problem-limit-variation-depth = its variations are more than { $most } deep
problem-limit-whole-file-bytes = it must be read whole, and is larger than { $mib } MiB
problem-limit-archive-depth = archives are read { $most } deep, and this one lies deeper
problem-limit-expansion = it unpacks to more than { $most } times its size, so the rest was not read
problem-limit-window-bytes = unpacking it needs a window of more than { $mib } MiB in memory; unpack it with another program first

## Files with no games

problem-skip-empty = it is empty
problem-skip-text = it is text with no games in it
problem-skip-binary = it is not text, nor a game format that qiku knows
problem-skip-document = it is an office document
problem-skip-empty-library = it is a library with no games in it
problem-skip-other-table = it is a table with no `movetext` column
problem-skip-empty-archive = it is an empty archive
problem-skip-unwanted = a filter leaves the game out

## Moves. The words at fault follow each of these

problem-move-unreadable = unreadable move
problem-move-illegal = illegal move
problem-move-ambiguous = ambiguous move
problem-move-out-of-turn = move of the side not to move
problem-move-nothing-to-replace = variation with no move before it
problem-move-repeated = move number that has been used already
problem-move-missing = a move is missing before move number
problem-move-mid-game = no start position for move number

## FEN

problem-fen-ranks = a FEN has 10 ranks in xiangqi and 8 in chess, parted by `/`, but this has { $ranks }
problem-fen-width = `{ $rank }` covers { $found } files where { $game } has { $files }
problem-fen-letter = `{ $letter }` in `{ $rank }` is not a { $game } piece

## Set-ups

problem-setup-empty = the board is empty
problem-setup-kings = each side needs exactly one king
problem-setup-opposite-check = the side not to move is in check
# English, which JSON gives too, keeps the letter of the FEN.
problem-piece =
    { $piece ->
        [K] K
        [A] A
        [B] B
        [N] N
        [R] R
        [C] C
        [P] P
        [Q] Q
        [k] k
        [a] a
        [b] b
        [n] n
        [r] r
        [c] c
        [q] q
       *[p] p
    }
problem-setup-misplaced = { problem-piece } can never stand on { $square }
problem-setup-too-many = there are more of { problem-piece } than a set has
