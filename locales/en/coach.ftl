### The page's words for notes, lists and new games.

coach-annotate = Write notes
coach-stop-annotating = Stop writing notes
coach-note-on = Your note: { $move }
coach-your-comment = Your comment on this move
coach-yours = Your own note
coach-variation-hint = Play another move on the board to add a variation.
coach-unsaved = Not saved yet. This browser keeps the draft.
coach-draft-kept = What you typed is kept as a draft.
coach-finish-draft = You have an unsaved note here
coach-discard = Discard the draft
coach-drafts = Notes that are not saved
coach-note-changed = this comment was changed elsewhere meanwhile, and is shown above; save again to replace it
coach-delete-note = Delete my note
coach-delete-variation = Delete from here
coach-keep-variation = Keep as its variation
coach-move-gone = The game's file has changed, and no longer has the move of this note:
coach-notes-on-copy = You have notes on its copy, record { $id }
coach-save-game = Save as a game
coach-save-line-hint =
    The { $count } { $count ->
        [one] ply
       *[other] plies
    } on the board become a game of the library, in a PGN file of its own.
coach-save-pasted-hint = The pasted game, with its comments and variations, becomes a game of the library, in a PGN file of its own.
coach-game-saved = The game is in the library.
coach-keep-old-version = Bring back what it was
coach-old-version-kept = The earlier version is in the library again, in a file of its own.
coach-lists = Lists
coach-lists-hint = A list holds games or positions in your own order: a lesson, or a pupil's repertoire.
coach-no-lists = There is no list yet
coach-no-lists-hint = Search for games, or open one, and press “Add to a list”.
coach-add-to-list = Add to a list
coach-add = Add
coach-list-name = The list, old or new
coach-list-example = e.g. Lesson 1
coach-name-the-list = Give the list a name.
coach-add-position = This position
coach-add-game = The whole game
coach-how-many = How many of the first
coach-add-games-hint = Whole games are added, in the order in which they are listed.
coach-add-positions-hint = Each game adds the position at which it was found, or the one so many plies earlier.
coach-items =
    { $count } { $count ->
        [one] item
       *[other] items
    }
coach-no-items = The list has no such item
coach-absent-items =
    { $count } more { $count ->
        [one] is
       *[other] are
    } of games that are removed or not added yet.
coach-whole-game = The whole game
coach-after-plies =
    After { $count } { $count ->
        [one] ply
       *[other] plies
    }
coach-position-gone = The game's file has changed, and no longer has this position
coach-move-up = Move up
coach-move-down = Move down
coach-take-out = Take out
coach-search-list = Search in it
coach-sort-list = As in the list
coach-rename-or-delete = Rename or delete the list
coach-new-name = New name
coach-rename = Rename
coach-delete-list = Delete the list
coach-practise = Practise
coach-end-practice = End
coach-try-right = Right.
coach-try-variation = That is a variation. Find the game's move.
coach-try-wrong = That is not the game's move.
coach-item-done = That was the last move.
coach-show-move = Show the move
coach-again = Start again
coach-previous-item = Previous
coach-next-item = Next
coach-backup = Keep a copy
coach-backup-hint = No game file holds your notes, lists and corrections, so save them now and then. The games that you entered or dropped are in { $folder }. To make the library anew, add that folder and your own, and apply the saved file.
coach-save-actions = Save my notes, lists and corrections
coach-apply-actions = Apply a saved file…
coach-applied = Applied: { $count }
coach-applied-waiting = Waiting for their games to be added: { $count }
coach-did-annotate = Wrote a note { $words }
coach-did-delete-notes = Deleted a note { $words }
coach-did-add-to-list =
    Added { $count } { $count ->
        [one] item
       *[other] items
    } to “{ $list }”
coach-did-remove-from-list =
    Took { $count } { $count ->
        [one] item
       *[other] items
    } out of “{ $list }”
coach-did-move-in-list =
    Moved { $count } { $count ->
        [one] item
       *[other] items
    } in “{ $list }”
coach-did-rename-list = Renamed “{ $list }” to “{ $to }”
coach-did-delete-list = Deleted the list “{ $list }”
