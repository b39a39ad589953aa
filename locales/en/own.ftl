### Notes, lists and new games, and problems that a user has dismissed.

own-did-dismiss =
    Dismissed { $count } { $count ->
        [one] problem
       *[other] problems
    } of { $files }
own-dismissed =
    Dismissed { $count } { $count ->
        [one] problem
       *[other] problems
    }. `qiku undo` lists them again
own-did-annotate =
    Made { $count } { $count ->
        [one] note
       *[other] notes
    } on { $which }
own-did-delete-notes =
    Deleted { $count } { $count ->
        [one] note
       *[other] notes
    } of { $which }
own-did-add-to-list =
    Added { $count } { $count ->
        [one] item
       *[other] items
    } to the list “{ $list }”
own-did-remove-from-list =
    Took { $count } { $count ->
        [one] item
       *[other] items
    } out of the list “{ $list }”
own-did-move-in-list = Moved an item of the list “{ $list }”
own-did-rename-list = Renamed the list “{ $list }” to “{ $to }”
own-did-delete-list = Deleted the list “{ $list }”
own-notes =
    { $count } { $count ->
        [one] note
       *[other] notes
    }
own-notes-changed =
    { $count } { $count ->
        [one] note
       *[other] notes
    } changed
own-items =
    { $count } { $count ->
        [one] item
       *[other] items
    }
own-absent-items =
    { $count } more { $count ->
        [one] is
       *[other] are
    } of games that are removed or not stored
own-column-place = No.
own-column-ply = Ply
own-column-game = Game
own-no-such-list = there is no list “{ $name }”
own-no-such-line = those moves cannot be followed in game { $id }
own-no-move-to-vary = game { $id } has no moves, so it can have no variation; save the moves as a new game
own-other-start = the annotated game does not start from the position of game { $id }
own-glyph-at-start = a glyph needs a move
own-not-a-glyph = give one of ! ? !! ?? !? ?!, or a glyph's number
own-long-comment = a comment may have { $most } characters
own-empty-game = a game needs moves or a set-up
own-not-one-game = { $path } must hold exactly one game
own-list-name = a list needs a name of one line, with up to 200 characters
own-list-exists = there is a list “{ $name }” already
own-long-list = a list may have { $most } items
own-no-such-item =
    the list “{ $list }” has { $items } { $items ->
        [one] item
       *[other] items
    }
own-filters-need-add = filters choose what --add adds; to search within a list, use `qiku search --list NAME`
