### The page's views that add games and look after them.

## The frame

library-name = Library
library-to-search = Search games
library-view-home = Add games
library-view-problems = Problems
library-view-players = Players
library-view-copies = Copies
library-view-files = Changed files
library-view-remove = Remove
library-view-history = History
library-view-record = Correct a record
library-read-only = This library was opened read-only, so nothing can be added or changed.
library-activity = Progress and notices
library-close = Close
library-cancel = Cancel
library-comma = { ", " }

## Words for games

library-games =
    { $count } { $count ->
        [one] game
       *[other] games
    }
library-records =
    { $count } { $count ->
        [one] record
       *[other] records
    }
library-record = Record { $id }
library-file = File
library-moves = Moves
library-plies =
    { $count } { $count ->
        [one] ply
       *[other] plies
    }
library-variation-plies = { $count } in variations
library-comments =
    { $count } { $count ->
        [one] comment
       *[other] comments
    }
library-mirrored = mirrored
library-red-wins =
    { $game ->
        [xiangqi] Red wins
       *[chess] White wins
    }
library-result =
    { $winner ->
        [red] { library-red-wins }
        [draw] Draw
        [black] Black wins
       *[unknown] Unknown
    }
library-tag =
    { $name ->
        [Red] Red
        [White] White
        [Black] Black
        [Result] Result
        [Date] Date
        [Event] Event
        [Site] Site
        [Round] Round
        [Title] Title
        [RedTeam] Red's team
        [BlackTeam] Black's team
        [RedElo] Red's rating
        [WhiteElo] White's rating
        [BlackElo] Black's rating
        [Opening] Opening
        [Variation] Variation
        [Game] Game
        [ECCO] ECCO code
        [ECO] ECO code
        [Annotator] Annotator
       *[other] { $name }
    }
library-ply-first = Start
library-ply-back = Back
library-ply-forward = Forward
library-ply-last = End
library-read-game = Read the game, with its notes

## Adding games

library-welcome = Welcome. Give qiku your game files, and it makes them one library: search it by position or by player, and prepare for an opponent. Everything stays on this computer.
library-drop-here = Drop files, folders or archives here
library-let-go = Let go to add them to the library
library-formats = PGN, XQF, CBR, CBL, DhtmlXQ, plain text, ChessBase and Scid bases with all their files, Parquet, zip, 7z and more, in any encoding
library-choose-folder = Choose a folder
library-choose-files = Choose files
library-follow = Follow a folder…
library-drop-terms = The library keeps a copy of what you drop or choose, up to { $gigabytes } GiB and { $files } files at a time. A folder that it follows is read where it is, with no limit, and again when it changes.
library-large-drop = That is more than { $gigabytes } GiB or { $files } files, so nothing was added. Follow the folder instead.
library-no-files = There is no file in that.
library-unreadable-drop = The browser could not read one of the files, so nothing was added. Follow the folder instead.
library-still-sending = The last files are still being sent. Drop these when that is done.
library-not-sent = Stopped. None of those files was added.
library-finding = Finding files: { $count }
library-sending = Copying files: { $done } of { $count }
library-looking = Looking through the files…
library-reading =
    Reading: { $count } new { $count ->
        [one] game
       *[other] games
    }
library-waiting = Waiting for another change to the library to end…
library-stop = Stop
library-stopped = Stopped
library-import-failed = The files could not be read to the end
library-stopped-hint = The games that are stored stay. The rest are read when you carry on, add more, or start qiku again.
library-carry-on = Carry on

## The summary

library-added =
    Added { $games } { $games ->
        [one] record
       *[other] records
    } from { $files } { $files ->
        [one] file
       *[other] files
    }
library-added-none = No new games
library-added-again = Added again
library-encodings = Encodings: { $names }
library-summary-known =
    { $count } { $count ->
        [one] file was
       *[other] files were
    } in the library already
library-summary-restored =
    { $count } removed { $count ->
        [one] record is
       *[other] records are
    } back
library-summary-kept-out =
    { $count } { $count ->
        [one] record
       *[other] records
    } that you removed { $count ->
        [one] stays
       *[other] stay
    } out
library-summary-corrected =
    { $count } { $count ->
        [one] game has
       *[other] games have
    } been corrected in the files
library-summary-moved =
    { $count } { $count ->
        [one] file has
       *[other] files have
    } moved
library-summary-damaged =
    { $count } { $count ->
        [one] record
       *[other] records
    } could be read only in part
library-summary-rejected =
    { $count } { $count ->
        [one] game
       *[other] games
    } could not be read
library-summary-problems =
    { $count } { $count ->
        [one] problem
       *[other] problems
    } in all
library-summary-skipped =
    { $count } { $count ->
        [one] file holds
       *[other] files hold
    } no games
library-summary-missing =
    { $count } { $count ->
        [one] record is
       *[other] records are
    } no longer in the files, and kept
library-summary-gone =
    { $count } { $count ->
        [one] file is
       *[other] files are
    } gone, and the games kept
library-look = Look
library-holds = In the library
library-holds-detail = Records: { $records }. Files: { $files }. Copies, which count as one game: { $copies }.
library-tile-games = Games to search
library-tile-problems = Problems
library-tile-suggestions = Pairs of names that may be one person
library-tile-conflicts = Games whose copies disagree
library-prepare = Prepare for an opponent
library-download = Download all: { $name }…

## Following a folder

library-followed = Followed folders
library-follow-title = Follow a folder
library-follow-hint = New and changed games in a followed folder, and in the folders inside it, are read by themselves. Its files are never changed.
library-follow-this = Follow this folder
library-unfollow = Stop following
library-remove-its-games = Remove its games…
library-path = Folder
library-open = Open
library-place =
    { $kind ->
        [home] Home
        [desktop] Desktop
        [documents] Documents
        [downloads] Downloads
       *[drive] { $path }
    }
library-folder-holds =
    { $folders } { $folders ->
        [one] folder
       *[other] folders
    } and { $files } { $files ->
        [one] file
       *[other] files
    }

## Problems

library-problems-hint = What could not be read as it stands. Open one to see the game and the lines of its file.
library-no-problems = No problems
library-kind-all = All
library-kind-game = Stored
library-kind-rejected = Not stored
library-kind-file = File
library-kind-copies = Copies differ
library-kind-skipped = No games
library-advice-game = The game is stored as far as it could be read. In a followed folder, mending the file is enough. Otherwise add the mended file under the same name, and it takes this one’s place.
library-advice-rejected = This game is not in the library. If you mend the file, add it again; a followed folder is read again by itself.
library-advice-file = All or part of the file was not read. If it is an archive, unpack it and add what it holds.
library-advice-copies = Copies of this game give different results. Compare them, and choose the right one.
library-advice-skipped = No game was found in this file, so it was passed over.
library-line = line { $line }
library-passage = The lines of the file
library-no-passage = The file has gone or changed, so its lines cannot be shown.
library-compare = Compare the copies
library-correct = Correct its tags
library-accept = Accept it as it is
library-dismiss = Dismiss
library-dismiss-file = Dismiss all of this file
library-dismiss-all = Dismiss all { $count }
library-tab-rewritten = Games that changed
library-tab-gone = Files that are gone
library-rewritten-hint = These games changed in their files. The library shows each as it is now, and has kept what it was.
library-gone-hint = The library keeps their games. If a file has only moved, add it from its new place.
library-none-rewritten = No game has changed in its file
library-none-gone = No file is gone
library-version-old = Before
library-version-new = Now
library-plies-lost =
    It is { $count } { $count ->
        [one] ply
       *[other] plies
    } shorter now

## Players

library-players-hint = Spellings that differ in script, pinyin or a team's name are one player already. Join the others here.
library-tab-all = All players
library-tab-suggested = Suggested joins
library-find-name = Find a player
library-name-hint = A name, or its beginning
library-people =
    { $count } { $count ->
        [one] player
       *[other] players
    }
library-no-people = No player has such a name
library-their-games = Games
library-report = Report
library-join = Join…
library-pick-other = Now find the other name of { $name }, and press its Join.
library-which-name = { $one } and { $other } are one person. Which name is right?
library-join-as = Join as { $name }
library-join-into = Join { $other } to { $person }
library-not-one = Not one person
library-split = Split
library-split-name = Split: { $name } is somebody else
library-suggestions-hint =
    { $count } { $count ->
        [one] pair
       *[other] pairs
    }, the likeliest first
library-no-suggestions = Nothing to suggest
library-no-suggestions-hint = A pair is suggested when copies of one game give the same side two names.
library-evidence =
    Copies of { $count } { $count ->
        [one] game
       *[other] games
    } have both names on the same side.
library-evidence-alike = { library-evidence } The names are alike.
library-names-alike = One name looks like a form of the other
library-see-example = See one
library-tick-all = All on this page
library-join-ticked = Join those ticked ({ $count })

## Copies

library-copies-hint = Copies of a game are counted once, and a download merges their variations and comments. Where they disagree, the majority stands until you choose.
library-only-conflicts = Only those that disagree
library-groups =
    { $count } { $count ->
        [one] game
       *[other] games
    } with copies
library-disputes =
    { $count } { $count ->
        [one] game
       *[other] games
    } whose copies disagree
library-no-copies = No game with copies matches
library-has-no-copies = No other record is a copy of this one.
library-copy-count = { $count } records
library-disagree = They disagree
library-adopt = Use this
library-adopt-value = Use this: { $value }
library-overrule = Change
library-not-a-copy = Not the same game
library-join-by-number = Say that two records are one game
library-one-number = One record's number
library-other-number = The other's number
library-join-copies = They are one game

## Tags

library-save = Save
library-revert = Go back to what the file says
library-file-says = In the file: “{ $written }”
library-new-tag = Another tag's name
library-new-value = Its text
library-edit-hint = Corrections are kept in the library. The file is not changed.

## Removing

library-remove-hint = Say which records, and check the list before you remove them. No file is touched, and History brings them back.
library-remove-this = Remove…
library-remove-file = Remove all of this file…
library-remove-folder = Remove all of its folder…
library-filter =
    { $name ->
        [player] Player
        [opponent] Opponent
        [red] Red or White
        [black] Black
        [event] Event
        [site] Site
        [source] Whole path of a file or folder
        [id] Record numbers
        [min-plies] At least so many plies
        [max-plies] At most so many plies
        [min-elo] Lowest rating
        [from] From
        [to] To
        [result] Result
        [opening] Opening
        [game] Xiangqi or chess
        [fen] Position
        [moves] Moves
        [pattern] Pattern
        [material] Material
        [material-apart] Material at any ply
        [sequence] Sequence
        [comment] Comment
        [tag] Tag
        [mirror] Mirrored too
        [variations] In variations too
        [either-colour] Either colour
        [intact] Only intact games
        [missing] No longer in their files
        [max-elo] Highest rating
        [speed] Speed
        [mate] Ends in mate
        [theme] Theme
        [list] List
        [near] Similar positions
        [mate-in] Forced mate
        [eval] Evaluation
        [then] Then these moves
        [within] How soon
        [not] Leave out
       *[other] { $name }
    }
library-no-filter = Fill in a box to see what would be removed
library-no-match = No record matches
library-source-hint = A file or folder is named here by its whole path, and not by part of its name.
library-will-remove =
    { $count } { $count ->
        [one] record
       *[other] records
    } would be removed
library-games-in-records =
    These are the { $records } records of { $count } { $count ->
        [one] game
       *[other] games
    }
library-names = Names that match:
library-spellings = { $first } and others: { $count } spellings
library-some-people = { $first } and others: { $count } players
library-from-files =
    From { $count } { $count ->
        [one] file
       *[other] files
    }
library-more-files = And { $count } more
library-remove-these =
    Remove { $count ->
        [one] this record
       *[other] these { $count } records
    }

## History

library-history-hint = Every change, the latest first. Any of them can be undone.
library-no-history = Nothing has been changed
library-undo = Undo
library-undone = Undone: { $what }
library-no-change = That changed nothing.
library-after-reading = This will be done as soon as the files have been read.
library-clear = Clear the history…
library-clear-question = The changes stay, but can no longer be undone, and removed records stop taking room. Clear the history?
library-which =
    { $count ->
        [1] record { $id }
       *[other] { $count } records
    }
library-how-many =
    { $count } { $count ->
        [one] record
       *[other] records
    }
library-tag-set = { $name } “{ $value }”
library-did-edit = Corrected { $which }: { $tags }
library-did-revert = Took back the corrections of { $which }
library-did-remove = Removed { $which }
library-did-prune = Deleted { $which } that no file holds
library-did-restore = Brought back { $which }
library-did-join-players =
    { $count ->
        [1] Joined { $other } to { $person }
       *[other] Joined { $count } pairs of names, such as { $other } and { $person }
    }
library-did-reject-joins =
    { $count ->
        [1] Rejected joining { $other } to { $person }
       *[other] Rejected { $count } joins, such as { $other } and { $person }
    }
library-did-split-player = Made { $name } a player apart
library-did-join-copies = Made records { $one } and { $other } one game
library-did-split-copy = Made record { $one } a game of its own
library-did-dismiss =
    Dismissed { $count } { $count ->
        [one] problem
       *[other] problems
    } of { $files }
library-done-to =
    { $what } ({ $game }{ $count ->
        [1] {""}
       *[other] {" and others"}
    })
library-other-games = And { $count } more
