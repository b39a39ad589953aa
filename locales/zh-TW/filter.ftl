### Filters that make no sense.

filter-error = { $field }：{ $fault }
filter-try-opening = { $fault }；可試試「{ $name }」

## What is wrong

filter-repeated = 只能指定一次
filter-not-a-switch = 應為 true 或 false，不能是「{ $text }」
filter-not-a-number = 「{ $text }」不是整數，請寫成 20 這樣的數字
filter-out-of-range = 「{ $text }」不在 0 至 4,294,967,295 之間
filter-not-a-name = 「{ $text }」不是姓名
filter-not-a-result = 「{ $text }」不是 1-0、0-1、1/2-1/2、*、勝或負
filter-not-a-game = 「{ $text }」不是棋種，應寫作 xiangqi（象棋）或 chess（西洋棋）
filter-not-a-speed = 「{ $text }」不是用時類別，應寫作 ultrabullet、bullet、blitz、rapid、classical 或 correspondence
filter-not-a-tag-test = 「{ $text }」不是標籤條件，應寫成 Event=盃、Round==1 或 WhiteElo>=2700 的形式
filter-not-a-code-range = 「{ $text }」不是佈局編號的範圍，應寫成 B20-B99 的形式
filter-empty-range = 它大於或晚於上限（{ $field }），不會有任何結果
filter-no-such-theme = 沒有名為「{ $text }」的主題；`qiku themes` 列出全部主題
filter-not-an-eval-test = 「{ $text }」不是以兵為單位的比較，例如 >=3 或 <-1.5
filter-not-negatable = 「{ $text }」不是「條件=內容」的形式，例如 event=快棋 或 theme=困斃
filter-needs = 需要同時給出 `{ $field }`
filter-needs-either = 需要同時給出 `{ $field }` 或 `{ $other }`
filter-needs-moves = 其他條件都用不到它；請同時給出局面或著法
filter-needs-player = 「勝」和「負」需要指定一位棋手
filter-not-for-exploring = 不同局面的著法不能列在一起
filter-mate-too-long =
    { $game ->
        [chess] 國際象棋只能證明 1 至 { $most } 步殺；要找更長的殺局，請把棋種限定為象棋
       *[xiangqi] 只能證明 1 至 { $most } 步殺
    }
filter-out-of-turn = 「{ $word }」寫的是一方的著法，卻輪到另一方走
filter-too-many-wildcards = 一步棋最多用 { $most } 個問號；任意一步請寫 *
filter-needs-position = 需要同時給出局面、棋形、子力或局面類主題
filter-needs-database = 這個條件要有資料庫才能用
filter-other-game = 其他條件要找的是{ $game }，而它不是
filter-either-game = 這些著法在象棋和西洋棋裡都合法，請指明棋種
filter-fen-field = 「{ $text }」不是走棋方、易位權、格位或回合數
filter-impossible = 無法走子，因為{ $fault }
filter-no-start = 從這個局面無法走子
filter-not-a-move = 「{ $word }」不是 qiku 認識的任何一種著法寫法
filter-unplayable = { $error }：「{ $word }」（按{ $game }讀，第 { $ply } 著，輪到{ $side }方）
filter-no-such-move = 「{ $word }」不是{ $game }的著法
filter-sequence-length = 請給出 1 至 { $most } 著
filter-empty-pattern = 請寫出棋子和它的位置，如「Ne4」
filter-pattern-piece = 「{ $word }」的開頭不是{ $game }棋子的 FEN 字母
filter-pattern-square = 「{ $word }」的結尾不是{ $game }棋盤上的位置，應寫成「Ne4」或「Pc?」的形式
filter-square-taken = 這個位置上有兩個棋子
filter-one-side = 請寫出雙方的子力，如「單車 v 士象全」或「KRP v KR」
filter-not-a-piece = 「{ $letter }」不是{ $game }的棋子
filter-no-such-opening = 沒有名稱中含「{ $name }」的佈局
