### The page's choices and examples for searching by ideas.
### An example is its moves, then " = ", then what they mean.

ideas-title = Ideas and moves
ideas-pieces-apart =
    Up to { $count } { $count ->
        [one] piece
       *[other] pieces
    } apart
ideas-differ = { $count } apart
ideas-sort-nearest = Nearest first
ideas-mate-in = Mate in { $count }
ideas-within = Up to { $count } plies later
ideas-at-once = At once
ideas-ahead = { $pawns } up: the player, or else { $side }
ideas-behind = { $pawns } down: the player, or else { $side }
ideas-player-won = The player won
ideas-player-lost = The player lost
ideas-needs-player = Name a player or an opponent first
ideas-needs-position = Play some moves first, or set up a position and search for it
ideas-needs-then = Give the moves that follow first
ideas-needs-place = Play some moves first, or choose a theme or material
ideas-examples = Examples
ideas-choose = Choose…
ideas-not-value = Which
ideas-not-example = e.g. Blitz
ideas-wildcards =
    { $game ->
        [xiangqi] Write ? for any file or number, and * for any move. “Then” goes on from the board, or from the theme or material.
       *[chess] Write ? for any file or rank, and * for any move. A letter after x is the piece taken. “Then” goes on from the board, or from the theme or material.
    }
ideas-sequence-xiangqi-1 = 车?平五 = A red chariot goes to the central file
ideas-sequence-xiangqi-2 = 炮五进四 = Red's central cannon goes four up
ideas-sequence-xiangqi-3 = 马?退五 = A red horse drops back to the centre
ideas-sequence-xiangqi-4 = 兵五进一 * 兵五进一 = Red pushes the central soldier twice in a row
ideas-sequence-xiangqi-5 = 车?进? 将５平? = A red chariot advances, and the general steps aside
ideas-then-xiangqi-1 = 兵七进一 = Red pushes the seventh soldier
ideas-then-xiangqi-2 = 车二进? = Red's right chariot advances, by any number
ideas-then-xiangqi-3 = 炮?平? = A red cannon moves sideways
ideas-then-xiangqi-4 = * 卒７进１ = Any move, and then Black pushes the seventh soldier
ideas-then-xiangqi-5 = 象?进５ = Black brings an elephant to the centre
ideas-sequence-chess-1 = RxNc3 = A rook takes a knight on c3
ideas-sequence-chess-2 = Bxh7+ Kxh7 = A bishop is given up on h7
ideas-sequence-chess-3 = QxR?? = A queen takes a rook anywhere
ideas-sequence-chess-4 = h4 * h5 = The h-pawn advances twice in a row
ideas-sequence-chess-5 = Nx??# = A knight captures and mates
ideas-then-chess-1 = d5 = A pawn goes to d5
ideas-then-chess-2 = O-O-O = A side castles long
ideas-then-chess-3 = QxQ?? = A queen takes the queen
ideas-then-chess-4 = Nxf7 = A knight takes on f7
ideas-then-chess-5 = g? = The g-pawn advances
