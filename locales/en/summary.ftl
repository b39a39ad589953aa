### What a run of the indexer did.

summary-stored =
    Stored { $games } { $games ->
        [one] game
       *[other] games
    } from { $files } { $files ->
        [one] file
       *[other] files
    }
summary-unchanged =
    Unchanged: { $files } { $files ->
        [one] file
       *[other] files
    }
summary-moved =
    Moved: { $files } { $files ->
        [one] file
       *[other] files
    }
summary-moved-games =
    Found in other files: { $games } { $games ->
        [one] game
       *[other] games
    }
summary-kept-out =
    Kept out: { $games } { $games ->
        [one] game
       *[other] games
    } that you removed
summary-restored =
    Brought back: { $games } removed { $games ->
        [one] game
       *[other] games
    }
summary-left-out =
    Left out: { $games } { $games ->
        [one] game
       *[other] games
    }
summary-corrected =
    Corrected: { $games } { $games ->
        [one] game
       *[other] games
    }
summary-skipped =
    Skipped: { $files } { $files ->
        [one] file
       *[other] files
    } with no games
summary-missing =
    Kept: { $games } { $games ->
        [one] game
       *[other] games
    } no longer in their files
summary-gone =
    Gone: { $files } { $files ->
        [one] file
       *[other] files
    }
summary-deleted =
    Deleted: { $games } { $games ->
        [one] game
       *[other] games
    }
summary-spared =
    Kept: { $games } { $games ->
        [one] game
       *[other] games
    } of { $path }, { $doubt }
summary-empty-folder = where no game is found now; its disk may be unplugged
summary-broken-file = which could not be read in full
summary-problems =
    Problems: { $problems } ({ $damaged } { $damaged ->
        [one] game
       *[other] games
    } damaged, { $rejected } rejected)
