### What the commands say.

cli-panic = qiku: internal error: { $panic }
cli-panic-advice = Stored games are safe. Run `qiku check`; if that passes, this is a bug worth reporting.

## Counts

cli-games =
    { $count } { $count ->
        [one] game
       *[other] games
    }
cli-records =
    { $count } { $count ->
        [one] record
       *[other] records
    }
cli-files =
    { $count } { $count ->
        [one] file
       *[other] files
    }
cli-players =
    { $count } { $count ->
        [one] player
       *[other] players
    }
cli-suggestions =
    { $count } { $count ->
        [one] suggestion
       *[other] suggestions
    }
cli-openings =
    { $count } { $count ->
        [one] opening
       *[other] openings
    }
cli-problems =
    { $count } { $count ->
        [one] problem
       *[other] problems
    }
cli-skipped-files =
    { $count } skipped { $count ->
        [one] file
       *[other] files
    }
cli-total = { $all }
cli-first-of = The first { $shown } of { $all }; --limit shows more

## Progress

cli-waiting = Waiting for another qiku that is writing to this database
cli-waiting-for = Waiting for another qiku (process { $process }) that is writing to this database
cli-rate = { $games } games, { $rate } a second
cli-time-left = { $bar }  { $time } left
cli-upgrading = Upgrading the database { $bar }

## Reading files

cli-indexed = { $stored } in { $seconds } s
cli-encodings = Encodings: { $encodings }
cli-left-out = { $change }, by filters that are remembered until --no-filters
cli-corrected = { $change }; `qiku search --superseded` lists old versions until --prune
cli-skipped = { $change }; `qiku problems --skipped` lists them
cli-missing = { $change }; --prune deletes them
cli-gone = { $change }, whose games are kept; --prune deletes them
cli-kept-out = { $change }; --restore brings them back
cli-deleted = { $change }; `qiku undo` takes that back, and `qiku history --clear` frees the space
cli-to-delete = To delete them: { $command }
cli-more-spared =
    Kept: the games of { $count } more { $count ->
        [one] path
       *[other] paths
    }; --json lists them all
cli-see-problems = `qiku problems` lists them
cli-index-for-problems = `qiku index` and `qiku problems` list them all
cli-unreadable = Unreadable: { $failure }
cli-unreadable-paths =
    { $count } { $count ->
        [one] path
       *[other] paths
    } could not be read
cli-strict = { cli-problems } under --strict
cli-problem-in-game = game { $id }: { $problem }
cli-problem-rejected = rejected: { $problem }

## Searching

cli-names-matched = Names matched: { $names }
cli-more-names = { cli-names-matched } and { $more } more, which `qiku players NAME` lists
cli-no-such-tag = No record has a tag called { $name }
cli-damaged = { $result } damaged
cli-start = start
cli-undated = Passed over { cli-games } with no date
cli-with-copies =
    { $total }. With { $count } { $count ->
        [one] copy
       *[other] copies
    } among them, which --unique merges
cli-all = All
cli-scores-for = Scores are for { $player }.
cli-scores-for-mover = Scores are for the side that makes the move.
cli-scores-for-first = Scores are for the side that moves first.
cli-no-opening = Left out: { cli-games } with a set-up start or no moves

## One game

cli-to-move = { $side } to move: { $fen }
cli-game-from = Game { $id }, from { $source }
cli-opening = Opening: { $opening }
cli-themes = Themes: { $themes }
cli-theme-at = { $theme } (ply { $ply })
cli-inferred = { $fact }: { $value } (from { $origin })
cli-from-title = the title
cli-from-event = the event
cli-from-heading = the lines above the moves
cli-from-file-name = the file's name
cli-edited-tag = { $name }: { $value } (edited)
cli-damage = Damaged: { $problem }
cli-after-ply = After ply { $ply } of { $plies }:

## Novelties and reports

cli-game-caption = Game { $id }: { $caption }
cli-no-novelty = No novelty: other games reach each of its positions.
cli-novelty =
    Novelty: { $played } (ply { $ply }), in a position known from { $count } other { $count ->
        [one] game
       *[other] games
    }
cli-compare = Compare game { $id }: { $game }
cli-skipped-game = Skipped: { $problem }
cli-no-game-read = no game was read
cli-wrote-report = Wrote a report on { cli-games } of { $player } to { $path }
cli-namesakes =
    Note: the name also finds { $count } other { $count ->
        [one] player
       *[other] players
    }, whom `qiku players NAME` lists

## Writing

cli-wrote = Wrote { cli-games } to { $path }
cli-wrote-pieces = Wrote { cli-games } to { $files } named after { $path }
cli-nothing-to-write = There were no games to write
cli-repeated-starts =
    Left out { $count } { $count ->
        [one] game
       *[other] games
    } whose diagram an earlier one has
cli-loss = Note: { $loss } ({ cli-games }, first game { $first })
cli-positions =
    { $count } { $count ->
        [one] position
       *[other] positions
    }
cli-moves-in =
    { $count } { $count ->
        [one] move
       *[other] moves
    } in { $positions }
cli-wrote-book =
    Wrote { $contents } from { $count } { $game } { $count ->
        [one] game
       *[other] games
    } to { $path }
cli-unwritable-keys = Note: OBK cannot store the keys of { cli-positions }

## Players and copies

cli-evidence = copies of { cli-games }, such as { $example }
cli-names-alike = the names are alike
cli-how-to-accept = `qiku players --accept 1-5,8 --reject 6` joins or dismisses pairs, and the rest then get new numbers
cli-joined = { $other } is now { $person }
cli-rejected-join = { $other } and { $person } are suggested no more
cli-how-to-split = `qiku players --split NAME` takes a join back
cli-person-apart = { $name } is now a person apart
cli-joined-spellings =
    Joined { $count } { $count ->
        [one] spelling
       *[other] spellings
    }
cli-mirrored = mirrored
cli-comments =
    { $count } { $count ->
        [one] comment
       *[other] comments
    }
cli-variation-plies =
    { $count } { $count ->
        [one] ply
       *[other] plies
    } in variations
cli-copies = Game { $id } has { cli-records }
cli-copies-disagree = { cli-copies }, which disagree: { $conflicts }
cli-conflict =
    { $fact ->
        [red] red
        [black] black
        [date] date
       *[result] result
    }
cli-now-copies = Games { $one } and { $other } are now copies
cli-now-apart = Game { $id } is now a copy of no other

## Changes

cli-in-more-files =
    in { $count } more { $count ->
        [one] file
       *[other] files
    }
cli-to-remove = remove { $records }
cli-games-in-records =
    These are the { $records } records of { $count } { $count ->
        [one] game
       *[other] games
    }
cli-to-edit = edit { $records }
cli-to-revert = revert { $records }
cli-needs-yes = this would { $change }; pass --yes to go ahead
cli-confirm = This will { $change }. The files are not touched. Go ahead? [y/N]
cli-nothing-changed = nothing was changed
cli-removed = Removed { cli-records }
cli-removed-undo = { cli-removed }; `qiku undo` takes that back
cli-source-is-path = Here --source is the path of a file or folder, and not part of a name
cli-edited = Edited { cli-records }
cli-edited-undo = { cli-edited }; `qiku edit --undo` takes that back
cli-reverted = Reverted { cli-records }
cli-undone = Took back the latest edit, of { cli-records }
cli-save-exists = { $path } exists; choose another name, or move it away
cli-corrections =
    { $count } { $count ->
        [one] correction
       *[other] corrections
    }
cli-saved = Saved { cli-corrections }
cli-applied = Applied { cli-corrections }
cli-corrections-waiting = Waiting: { cli-corrections }, which take effect when their games are indexed
cli-actions =
    { $count } { $count ->
        [one] action
       *[other] actions
    }
cli-record = record { $id }
cli-did-edit = Edited { $which }: { $tags }
cli-did-revert = Reverted { $which }
cli-did-remove = Removed { $which }
cli-did-prune = Pruned { $which }
cli-did-restore = Brought back { $which }
cli-did-join-players =
    Joined { $count } { $count ->
        [one] name
       *[other] names
    }: { $names }
cli-did-reject-joins =
    Rejected { $count } { $count ->
        [one] suggestion
       *[other] suggestions
    }: { $names }
cli-did-split-player = Made { $name } a person apart
cli-did-join-copies = Made records { $one } and { $other } one game
cli-did-split-copy = Made record { $one } a game of its own
cli-state-undone = undone
cli-state-final = final
cli-took-back = Took back action { $id }. { $what }
cli-history-cleared = Deletions are final. Edits and joins stay in force, and removed games stay out
cli-damaged-action = Action { $id } is damaged, and the damaged part is left out; `qiku check --repair` sets it aside

## The database

cli-stats-games =
    { cli-games } in { $records } ({ $damaged } damaged), { $plies } { $plies ->
        [one] ply
       *[other] plies
    }
cli-stats-files = { $files } ({ $skipped } skipped), { $problems }
cli-stats-size = { $size } in { $path }
cli-decade = { $year }s
cli-unknown-year = unknown
cli-restored =
    Read { $count } damaged { $count ->
        [one] record
       *[other] records
    } again from the files
cli-set-aside = Game { $id } is damaged, and its file does not hold it now. Its bytes are kept in the table set_aside
cli-action-set-aside = Action { $id } is damaged, and that part of it no longer has any effect. Its bytes are kept in the tables actions_set_aside and targets_set_aside
cli-actions-lost = { cli-actions } could not be mended; make the change again, or apply a saved file with `qiku edit --apply`
cli-index-rebuilt = The index was built again
cli-sound = The database is sound
cli-rest-sound = The rest of the database is sound
cli-faults-found =
    { $count } { $count ->
        [one] fault
       *[other] faults
    } found; `qiku check --repair` mends the database from the files
cli-faults-left =
    { $count } { $count ->
        [one] fault
       *[other] faults
    } left; restore a backup, or index into a new database and bring your corrections with `qiku edit --save` and `--apply`
cli-serving = Serving at { $address } (Ctrl-C stops)
cli-port-in-use = cannot listen on port { $port }: { $cause }; choose another with --port
