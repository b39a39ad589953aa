### The comments in a book that is written as one tree.

book-title = 开局库
book-legend = 由 { $games } 局合并而成。每着之后依次是局数，以及走这一着的一方的胜、和、负与得分率。
book-figures = { $games }，{ $won }胜 { $drawn }和 { $lost }负，{ $score }%
book-see = { $figures }；后续见 { $line }
book-see-start = { $figures }；回到初始局面
