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
