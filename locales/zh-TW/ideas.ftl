### The page's choices and examples for searching by ideas.
### An example is its moves, then " = ", then what they mean.

ideas-title = 按思路和著法找
ideas-pieces-apart = 最多差 { $count } 個子
ideas-differ = 差 { $count } 子
ideas-sort-nearest = 最相近的在前
ideas-mate-in = { $count } 步殺
ideas-within = 最多隔 { $count } 著
ideas-at-once = 緊接著
ideas-ahead = 領先 { $pawns } 兵（所填棋手，未填則為{ $side }）
ideas-behind = 落後 { $pawns } 兵（所填棋手，未填則為{ $side }）
ideas-player-won = 所填棋手勝
ideas-player-lost = 所填棋手負
ideas-needs-player = 請先填寫棋手或對手
ideas-needs-position = 請先走幾著，或擺出局面後點「搜尋此局面」
ideas-needs-then = 請先填寫隨後走的著法
ideas-needs-place = 請先走幾著，或選一種棋形、填寫子力
ideas-examples = 例子
ideas-choose = 選一個…
ideas-not-value = 排除哪些
ideas-not-example = 如：快棋
ideas-wildcards =
    { $game ->
        [xiangqi] 哪一路、走幾步都行的寫 ?，隨便哪一著寫 *。「隨後走」接在棋盤上的局面、所選棋形或子力之後。
       *[chess] 哪條線都行的寫 ?，隨便哪一著寫 *，x 後面的字母是被吃的子。「隨後走」接在棋盤上的局面、所選棋形或子力之後。
    }
ideas-sequence-xiangqi-1 = 車?平五 = 紅車從任意一路平中
ideas-sequence-xiangqi-2 = 炮五進四 = 紅方炮打中卒
ideas-sequence-xiangqi-3 = 馬?退五 = 紅馬退到中路
ideas-sequence-xiangqi-4 = 兵五進一 * 兵五進一 = 紅方連衝中兵
ideas-sequence-xiangqi-5 = 車?進? 將５平? = 紅方進車，黑方出將
ideas-then-xiangqi-1 = 兵七進一 = 紅方挺七兵
ideas-then-xiangqi-2 = 車二進? = 紅方二路車前進，幾步都行
ideas-then-xiangqi-3 = 炮?平? = 紅方平炮
ideas-then-xiangqi-4 = * 卒７進１ = 隔一著，黑方挺７卒
ideas-then-xiangqi-5 = 象?進５ = 黑方飛中象
ideas-sequence-chess-1 = RxNc3 = 車在 c3 吃馬
ideas-sequence-chess-2 = Bxh7+ Kxh7 = 在 h7 棄象
ideas-sequence-chess-3 = QxR?? = 後在任意一格吃車
ideas-sequence-chess-4 = h4 * h5 = 連衝 h 兵
ideas-sequence-chess-5 = Nx??# = 馬吃子將殺
ideas-then-chess-1 = d5 = 衝兵到 d5
ideas-then-chess-2 = O-O-O = 長易位
ideas-then-chess-3 = QxQ?? = 兌後
ideas-then-chess-4 = Nxf7 = 馬吃 f7
ideas-then-chess-5 = g? = 衝 g 兵
