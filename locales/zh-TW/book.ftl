### The comments in a book that is written as one tree.

book-title = 開局庫
book-legend = 由 { $games } 局合併而成。每著之後依次是局數，以及走這一著的一方的勝、和、負與得分率。
book-figures = { $games }，{ $won }勝 { $drawn }和 { $lost }負，{ $score }%
book-see = { $figures }；後續見 { $line }
book-see-start = { $figures }；回到初始局面
