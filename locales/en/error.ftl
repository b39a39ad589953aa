### Why a job could not be done. None of these names an option of the command line.

## Jobs

error-no-database = there is no database at { $path }
error-foreign = { $path } is not a qiku database, and was left as it is
error-newer = { $path } has format { $found }, from a newer qiku, and was left as it is
error-cannot-upgrade = { $path } is from an earlier qiku, and cannot be upgraded where it is read-only
error-read-only = { $path } is read-only
error-changed = the database changed while it was being read
error-damaged = the database is damaged: { $fault }
error-out-of-ids = the database has used all of its ids
error-no-such-game = there is no game { $id }
error-no-such-player = no player is called `{ $name }`
error-no-games-of = no game of `{ $name }` matches, so there is nothing to report
error-unplugged = { $path }: { $cause }; nothing was pruned, as its disk may only be unplugged
error-sql-writes = the statement would change the database
error-sql-syntax = SQL: { $cause }
error-file = { $path }: { $cause }
error-output = cannot write the output: { $cause }
error-interrupted = interrupted
error-sqlite = database: { $cause }
error-nothing-read = no game was read, so nothing was written
error-nothing-read-because = { error-nothing-read }; { $cause }
error-unknown-encoding = not an encoding; try utf-8, gbk, gb18030, big5 or windows-1252
error-illegal-step = step { $step } of the move tree cannot be played
# The system's own $text is in English on Linux, and in the system's language on Windows.
error-system =
    { $kind ->
        [NotFound] No such file or directory (os error { $code })
        [PermissionDenied] Permission denied (os error { $code })
        [AlreadyExists] File exists (os error { $code })
        [IsADirectory] Is a directory (os error { $code })
        [NotADirectory] Not a directory (os error { $code })
        [ReadOnlyFilesystem] Read-only file system (os error { $code })
        [StorageFull] No space left on device (os error { $code })
        [FileTooLarge] File too large (os error { $code })
        [InvalidFilename] File name too long or not allowed (os error { $code })
        [AddrInUse] Address already in use (os error { $code })
       *[other] { $text }
    }

## Requests

error-no-filter = no filter says which games are meant
error-no-player = a report is about one player, and none is named
error-no-folder = only an export to a folder can keep the sources' folders
error-no-file-to-split = only a file that holds many games, and is no sheet, can be split
error-no-position-rows = only rows of positions can be thinned by ply, sampled or made distinct
error-no-ply = a match has a ply only with a filter on a position or on moves
error-no-near-position = sorting by nearness needs a search for near positions
error-no-sheet = only a sheet can be shuffled or have its captions hidden
error-nothing-to-draw = a seed needs a sample or a shuffle to choose
error-merge-into = games cannot be merged into a tree in { $format }, which has no variations
error-tree-too-large = the merged trees would have over { $most } moves; choose fewer games
error-no-such-ply = game { $id } has only { $plies } plies
error-fixed-tag = the tag { $name } says how the moves are read, and cannot be edited
error-tag-name = `{ $name }` is not the name of a tag
error-not-a-result = `{ $text }` is not a result such as 1-0, 0-1, 1/2-1/2 or *
error-not-a-date = `{ $text }` is not a date such as 1999, 1999-05 or 1999-05-22
error-different-starts = games { $first } and { $second } start from different positions, so they cannot be copies
error-nothing-to-undo = there is no edit to take back
error-cannot-undo = there is no action { $id } that can be undone
error-saved-line = line { $line } is not a saved correction: { $cause }

## Exports that are refused

error-second-xqf-game = an XQF file holds one game
error-no-xqf-game = no game matches, and an XQF file must hold one
error-protected = { $path } is a database or is being read, and is never replaced
error-exists = { $path } exists
error-not-a-file = { $path } is not a plain file
error-leftover-piece = { $path } is left from an earlier export, and would pass for part of this one

## Damage to a database

error-fault-sqlite = SQLite reports: { $text }
error-fault-record = game { $id } has changed since it was stored
error-fault-illegal-move = game { $id } has an illegal move
error-fault-lost-record = game { $id } is in the index but not stored
error-fault-lost-source = game { $id } has lost its file's name
error-fault-facts = the facts kept for game { $id } are not those of its tags and edits
error-fault-action = action { $id } in the history does not match its checksum
error-fault-problem = a problem of source { $source } cannot be read
error-fault-filters = the filters of a file cannot be read: { $text }
error-fault-counter = ids are ahead of their counter
error-fault-index = the index of games { $first } to { $last } does not agree with them
error-fault-count = the index holds { $indexed } games, and { $stored } are stored
error-fault-copies = the copies of games { $first } to { $last } are grouped wrongly

## Writing

error-style-no-rows = rows of positions need the format jsonl, csv or parquet, not { $format }
error-style-no-columns = { $format } has no columns to choose; jsonl, csv and parquet do
error-style-repeated-column = the column { $column } is named twice
error-style-position-column = the column { $column } is only in rows of positions
error-style-mixed-games = the set has both xiangqi and chess, and a batch holds only one; choose it with the filter `game`
error-style-unwritable = { $encoding } cannot be written; utf-8 and gb18030 hold every character
error-style-always-utf8 = { $format } is always UTF-8
error-style-no-parquet = this build of qiku has no `parquet` feature

## Games that cannot be written

error-write-unencodable = game { $id } has `{ $character }` (U+{ $code }), which { $encoding } lacks
error-write-unfit = game { $id } cannot be written as { $format }: { $reason }
error-write-sheet = cannot write the sheet: { $cause }
error-write-parquet = cannot write Parquet: { $cause }

## What keeps a game out of a format

error-obstacle-chess = it is a chess game
error-obstacle-null-move = it has a null move
error-obstacle-too-many-pieces = it has more of a piece than a set has
error-obstacle-second-game = a file holds only one game

## Books

error-book-wrong-game = { $format } books cannot hold { $game }
error-book-side-in-suite = an EPD suite holds positions, so it cannot be limited to one side's moves
error-book-empty = the book would be empty: too few games reach its depth or agree on a move
error-book-tree-too-large = a tree holds at most { $limit } moves; make it shallower, or ask more games of a move
error-book-illegal-move = a game has a move that cannot be played
error-book-scratch = cannot sort the book's positions in the temporary folder: { $cause }
error-book-write = cannot write the book: { $cause }
