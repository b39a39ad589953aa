### Filters that make no sense.

filter-error = { $field }：{ $fault }
filter-try-opening = { $fault }；可试试“{ $name }”

## What is wrong

filter-repeated = 只能指定一次
filter-not-a-switch = 应为 true 或 false，不能是“{ $text }”
filter-not-a-number = “{ $text }”不是整数，请写成 20 这样的数字
filter-out-of-range = “{ $text }”不在 0 至 4,294,967,295 之间
filter-not-a-name = “{ $text }”不是姓名
filter-not-a-result = “{ $text }”不是 1-0、0-1、1/2-1/2、*、胜或负
filter-not-a-game = “{ $text }”不是棋种，应写作 xiangqi（象棋）或 chess（国际象棋）
filter-not-a-speed = “{ $text }”不是用时类别，应写作 ultrabullet、bullet、blitz、rapid、classical 或 correspondence
filter-not-a-tag-test = “{ $text }”不是标签条件，应写成 Event=杯、Round==1 或 WhiteElo>=2700 的形式
filter-not-a-code-range = “{ $text }”不是布局编号的范围，应写成 B20-B99 的形式
filter-empty-range = 它大于或晚于上限（{ $field }），不会有任何结果
filter-no-such-theme = 没有名为“{ $text }”的主题；`qiku themes` 列出全部主题
filter-not-an-eval-test = “{ $text }”不是以兵为单位的比较，例如 >=3 或 <-1.5
filter-not-negatable = “{ $text }”不是“条件=内容”的形式，例如 event=快棋 或 theme=困毙
filter-needs = 需要同时给出 `{ $field }`
filter-needs-either = 需要同时给出 `{ $field }` 或 `{ $other }`
filter-needs-moves = 其他条件都用不到它；请同时给出局面或着法
filter-needs-player = “胜”和“负”需要指定一位棋手
filter-not-for-exploring = 不同局面的着法不能列在一起
filter-mate-too-long =
    { $game ->
        [chess] 国际象棋只能证明 1 至 { $most } 步杀；要找更长的杀局，请把棋种限定为象棋
       *[xiangqi] 只能证明 1 至 { $most } 步杀
    }
filter-out-of-turn = “{ $word }”写的是一方的着法，却轮到另一方走
filter-too-many-wildcards = 一步棋最多用 { $most } 个问号；任意一步请写 *
filter-needs-position = 需要同时给出局面、棋形、子力或局面类主题
filter-needs-database = 这个条件要有数据库才能用
filter-other-game = 其他条件要找的是{ $game }，而它不是
filter-either-game = 这些着法在象棋和国际象棋里都合法，请指明棋种
filter-fen-field = “{ $text }”不是走棋方、易位权、格位或回合数
filter-impossible = 无法走子，因为{ $fault }
filter-no-start = 从这个局面无法走子
filter-not-a-move = “{ $word }”不是 qiku 认识的任何一种着法写法
filter-unplayable = { $error }：“{ $word }”（按{ $game }读，第 { $ply } 着，轮到{ $side }方）
filter-no-such-move = “{ $word }”不是{ $game }的着法
filter-sequence-length = 请给出 1 至 { $most } 着
filter-empty-pattern = 请写出棋子和它的位置，如“Ne4”
filter-pattern-piece = “{ $word }”的开头不是{ $game }棋子的 FEN 字母
filter-pattern-square = “{ $word }”的结尾不是{ $game }棋盘上的位置，应写成“Ne4”或“Pc?”的形式
filter-square-taken = 这个位置上有两个棋子
filter-one-side = 请写出双方的子力，如“单车 v 士象全”或“KRP v KR”
filter-not-a-piece = “{ $letter }”不是{ $game }的棋子
filter-no-such-opening = 没有名称中含“{ $name }”的布局
