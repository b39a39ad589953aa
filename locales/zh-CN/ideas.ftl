### The page's choices and examples for searching by ideas.
### An example is its moves, then " = ", then what they mean.

ideas-title = 按思路和着法找
ideas-pieces-apart = 最多差 { $count } 个子
ideas-differ = 差 { $count } 子
ideas-sort-nearest = 最相近的在前
ideas-mate-in = { $count } 步杀
ideas-within = 最多隔 { $count } 着
ideas-at-once = 紧接着
ideas-ahead = 领先 { $pawns } 兵（所填棋手，未填则为{ $side }）
ideas-behind = 落后 { $pawns } 兵（所填棋手，未填则为{ $side }）
ideas-player-won = 所填棋手胜
ideas-player-lost = 所填棋手负
ideas-needs-player = 请先填写棋手或对手
ideas-needs-position = 请先走几着，或摆出局面后点“搜索此局面”
ideas-needs-then = 请先填写随后走的着法
ideas-needs-place = 请先走几着，或选一种棋形、填写子力
ideas-examples = 例子
ideas-choose = 选一个…
ideas-not-value = 排除哪些
ideas-not-example = 如：快棋
ideas-wildcards =
    { $game ->
        [xiangqi] 哪一路、走几步都行的写 ?，随便哪一着写 *。“随后走”接在棋盘上的局面、所选棋形或子力之后。
       *[chess] 哪条线都行的写 ?，随便哪一着写 *，x 后面的字母是被吃的子。“随后走”接在棋盘上的局面、所选棋形或子力之后。
    }
ideas-sequence-xiangqi-1 = 车?平五 = 红车从任意一路平中
ideas-sequence-xiangqi-2 = 炮五进四 = 红方炮打中卒
ideas-sequence-xiangqi-3 = 马?退五 = 红马退到中路
ideas-sequence-xiangqi-4 = 兵五进一 * 兵五进一 = 红方连冲中兵
ideas-sequence-xiangqi-5 = 车?进? 将５平? = 红方进车，黑方出将
ideas-then-xiangqi-1 = 兵七进一 = 红方挺七兵
ideas-then-xiangqi-2 = 车二进? = 红方二路车前进，几步都行
ideas-then-xiangqi-3 = 炮?平? = 红方平炮
ideas-then-xiangqi-4 = * 卒７进１ = 隔一着，黑方挺７卒
ideas-then-xiangqi-5 = 象?进５ = 黑方飞中象
ideas-sequence-chess-1 = RxNc3 = 车在 c3 吃马
ideas-sequence-chess-2 = Bxh7+ Kxh7 = 在 h7 弃象
ideas-sequence-chess-3 = QxR?? = 后在任意一格吃车
ideas-sequence-chess-4 = h4 * h5 = 连冲 h 兵
ideas-sequence-chess-5 = Nx??# = 马吃子将杀
ideas-then-chess-1 = d5 = 冲兵到 d5
ideas-then-chess-2 = O-O-O = 长易位
ideas-then-chess-3 = QxQ?? = 兑后
ideas-then-chess-4 = Nxf7 = 马吃 f7
ideas-then-chess-5 = g? = 冲 g 兵
