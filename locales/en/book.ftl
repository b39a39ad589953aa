### The comments in a book that is written as one tree.

book-title = Opening book
book-legend = Games merged: { $games }. Each move has its games, then the mover's wins, draws, losses and score.
book-figures = { $games }, +{ $won } ={ $drawn } -{ $lost }, { $score }%
book-see = { $figures }; see { $line }
book-see-start = { $figures }; see the start
