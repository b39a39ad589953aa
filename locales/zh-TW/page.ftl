### The browser page.

page-game =
    { $game ->
        [xiangqi] 象棋
       *[chess] 西洋棋
    }
page-red =
    { $game ->
        [xiangqi] 紅方
       *[chess] 白方
    }
page-notation-name =
    { $name ->
        [chinese] 炮二平五（簡）
        [chinese-traditional] 馬８進７（繁）
        [wxf] WXF
        [vietnamese] Tiếng Việt
        [san] SAN
        [lan] LAN
        [figurine] 棋子符號
        [iccs] ICCS
        [uci] UCI
       *[other] { $name }
    }
page-black = 黑方
page-language = 語言
page-theme = 淺色或深色
page-notation = 記譜法

## The board

page-board = 棋盤。方向鍵選點，Enter 鍵提子或落子
page-first = 開局（Home）
page-back = 後退（←）
page-forward = 前進（→）
page-last = 終局（End）
page-flip = 翻轉棋盤（F）
page-reset = 重新開始
page-moves = 著法
page-no-line = 在棋盤上走子，或從下表選擇著法。
page-copy-fen = 複製 FEN
page-impossible = 此局面不合規則，無法走子：{ $reason }
page-settings = 設定
page-copied = 已複製
page-to-move = { $side }走棋
page-either-to-move = 不限哪方走
page-skip-to-filters = 跳到查詢條件（/）
page-skip-to-games = 跳到對局列表
page-back-to-game = 返回對局
page-piece-xiangqi =
    { $letter ->
        [k] 將帥
        [a] 士
        [b] 象
        [n] 馬
        [r] 車
        [c] 炮
       *[p] 兵卒
    }
page-piece-chess =
    { $letter ->
        [k] 國王
        [q] 皇后
        [r] 城堡
        [b] 主教
        [n] 騎士
       *[p] 士兵
    }

## The explorer

page-move = 著法
page-game-count = 局數
page-draw = 和棋
page-total = 合計
page-no-result = 結果不詳
page-share = 佔比
page-score = 得分率
page-score-meaning = 所查棋手的得分率；未指定棋手時為走子一方的。和棋計半分
page-scores-of = { $name } 的戰績
page-both-colours = 不限
page-outcome-won = 勝
page-outcome-drawn = 和
page-outcome-lost = 負
page-games-end-here = 有 { page-counted }到此結束，沒有續著
page-none-reach = 沒有符合條件的對局走到此局面
page-none-from-start = 沒有符合條件的對局從初始局面開始
page-total-set-ups = 列表裡另有 { $count } 局不是從這個局面開始的。
page-total-near = 列表裡另有 { $count } 局只是與這個局面相近。
page-total-ending = 有 { $count } 局到此結束。
page-total-copies = 同一局的幾份棋譜在此著法不同時，每種著法各算一次。

## Setting up

page-set-up = 擺棋
page-set-up-hint = 點一枚棋子再點目標位置即可移動，也可以拖動。要新增棋子，先在上面選好，再點棋盤。
page-move-pieces = 移動棋子
page-erase = 移除棋子
page-clear-board = 清空棋盤
page-usual-start = 初始局面
page-as-pattern = 依棋形
page-pattern-hint = 清單顯示這些棋子在這些位置上的對局，其餘棋子不限。
page-exactly = 依完整局面
page-turn = 輪到
page-search-exactly = 搜尋此局面

## The list of games

page-counted = { $count } 局
page-length = { $count } 著
page-with-copies = 其中重複棋譜 { $count } 份
page-names-matched = 符合的棋手：{ $names }
page-sort = 排序
page-sort-newest = 最新在前
page-sort-oldest = 最早在前
page-sort-highest = 等級分最高
page-sort-lowest = 等級分最低
page-sort-longest = 著數最多
page-sort-shortest = 著數最少
page-sort-first = 最先入庫
page-sort-last = 最後入庫
page-no-games = 沒有符合條件的對局
page-empty-library = 棋庫中沒有這種棋的對局
page-damaged = 殘缺
page-pages = 翻頁
page-turn-first = 第一頁
page-turn-back = 上一頁
page-turn-forward = 下一頁
page-turn-last = 最後一頁
page-undated = 另有 { $count } 局沒有日期，未計入
page-remove-matches = 從棋庫中刪除這些棋譜…
page-add-games = 加入棋譜
page-hint-other-game = 改查{ $name }
page-hint-back = 退回一步
page-hint-any-position = 不限局面
page-hint-without = 去掉「{ $filter }」
page-no-hint = 只改一個條件仍然找不到。請多退幾步，或清除篩選。
page-result-red =
    { $game ->
        [xiangqi] 紅勝
       *[chess] 白勝
    }
page-result-draw = 和
page-result-black = 黑勝
page-result-unknown = { "*" }

## One game

page-close-game = 關閉對局（Esc）
page-explore-here = 從此局面查詢
page-details = 詳細資料
page-game-not-loaded = 這局棋沒能開啟。
page-source = 檔案
page-damage = 棋譜殘缺：{ $reason }
page-faulty-move = 第 { $ply } 著，{ $fault }：{ $side }{ $piece }從{ $from }走到{ $to }
page-point = { $file }路第 { $rank } 橫線
page-tags-and-copies = 標籤與重複
page-start = 起始局面
page-current-move = 目前著法
page-main-line = 回到主線
page-variation = 變著 { $move }
page-fork = 續著
page-fork-keys = 續著：↑ ↓ 選擇，→ 走子
page-evaluation = 引擎評分
page-clock = 剩餘 { $time }
page-glyph =
    { $meaning ->
        [good] 好棋
        [mistake] 錯著
        [brilliant] 妙著
        [blunder] 敗著
        [interesting] 值得注意
        [dubious] 疑問手
        [forced] 唯一的著法
        [level] 均勢
        [unclear] 形勢不明
        [red-slightly] { page-red }稍優
        [black-slightly] 黑方稍優
        [red-better] { page-red }佔優
        [black-better] 黑方佔優
        [red-wins] { page-red }勝勢
        [black-wins] 黑方勝勢
        [zugzwang] 迫移，無棋可走
        [space] 空間優勢
        [development] 出子領先
        [initiative] 握有先手
        [attack] 有攻勢
        [compensation] 棄子有補償
        [counterplay] 有反擊
        [time] 時間緊迫
        [idea] 意圖是
        [against] 針對
        [better] 更好的是
        [worse] 較差的是
        [editor] 編者按
        [novelty] 新著
       *[unnamed] PGN 第 { $number } 號評註符號
    }

## Filters

page-filters = 篩選
page-more-filters = 更多條件
page-clear-filters = 清除篩選
page-any = 不限
page-wins = { $side }勝
page-filter-player = 棋手
page-filter-colour = 執子
page-filter-opponent = 對手
page-filter-event = 賽事
page-filter-from = 起始年份
page-filter-to = 截止年份
page-filter-result = 結果
page-filter-mirror = 含左右鏡像
page-filter-copies = 計入重複棋譜
page-filter-site = 地點
page-filter-speed = 用時
page-filter-opening = 開局
page-filter-min-elo = 最低等級分
page-filter-max-elo = 最高等級分
page-filter-min-plies = 最少著數
page-filter-max-plies = 最多著數
page-filter-material = 子力
page-filter-sequence = 連續著法
page-filter-comment = 註解
page-filter-tag = 標籤
page-filter-source = 檔案
page-filter-variations = 含變著
page-filter-either-colour = 含雙方互換
page-filter-mate = 以將死結束
page-filter-intact = 排除殘缺棋譜
page-filter-theme = 殺法、棋形
page-filter-list = 清單
page-filter-near = 相近局面
page-filter-mate-in = 幾步殺
page-filter-eval = 引擎評分
page-filter-then = 隨後走
page-filter-within = 多久之內
page-filter-not = 排除
page-filter-with = { $field }：{ $value }
page-speed =
    { $speed ->
        [ultrabullet] 超子彈棋
        [bullet] 子彈棋
        [blitz] 超快棋
        [rapid] 快棋
        [classical] 慢棋
       *[correspondence] 通訊棋
    }
page-suggestions = 建議名稱
page-example = 例如：{ $example }
page-example-player =
    { $game ->
        [xiangqi] 許銀川
       *[chess] Carlsen
    }
page-example-opening =
    { $game ->
        [xiangqi] 屏風馬
       *[chess] Najdorf
    }
page-example-material =
    { $game ->
        [xiangqi] 單車仕*相*對士象全
       *[chess] KRP v KR
    }
page-example-sequence =
    { $game ->
        [xiangqi] 炮二平五 馬８進７
       *[chess] Bxh7+ Kxh7
    }
page-bad-filter = 「{ $field }」填寫有誤
page-correct-filter = 前往修改
page-such-as = 如 { $example }

## Downloads

page-download = 下載
page-usual = 預設
page-close = 關閉
page-preparing = 正在產生檔案…
page-saved = 已儲存：{ $name }
page-loss = { $what }（{ $games } 局，首見於 #{ $first }）
page-more-losses = 另有 { $count } 項
page-book-positions = 開局庫收錄 { $count } 個局面
page-book-set-ups = 另有 { $count } 局不是從開局局面開始的，沒有收入
page-book-copies = 開局庫裡，同一局的重複棋譜只算一次
page-export-limited = 列表裡共有 { $count } 局。想要更多，請加大「{ page-option-limit }」
page-export-repeats = 另有 { $count } 局的局面與前面重複，沒有收入
page-book-unwritable = 有 { $count } 個局面無法存入 OBK
page-kind-games = 棋譜
page-kind-sheet = 列印習題
page-kind-book = 開局庫
page-sheet-hint = 每局取所查的局面畫成棋圖，後續著法另頁附上。用瀏覽器開啟檔案即可列印。
page-sheet-start-hint = 每局取起始局面畫成棋圖，適合殘局和排局。若是全局，請先依局面、棋形或子力查詢。
page-book-hint = 把這些對局依局面合併，重複棋譜只計一次。PGN 和 XQF 是供閱讀的變著樹，其餘格式供引擎使用。
page-option-format = 格式
page-option-output-encoding = 編碼
page-option-no-comments = 不含註解
page-option-no-variations = 不含變著
page-option-no-own-notes = 不含我的筆記
page-option-from-match = 每局從所查的局面開始
page-option-rows = 每著一列
page-option-lossy = 編碼中沒有的字寫作 ?
page-option-limit = 最多幾圖
page-option-before = 提前幾著
page-option-shuffle = 打亂順序
page-option-hide-captions = 對局名稱只印在答案裡
page-option-merge = 合併成一棵變化樹
page-option-depth = 深度（著）
page-option-min-games = 每著至少幾局
page-option-side = 只收一方的著法

## Failures

page-failed = 未能完成
page-unreachable = qiku 沒有回應，它是否仍在執行？
page-retry = 重試

## Pasting

page-paste-nothing = 這段文字裡沒有著法或局面
page-paste-gap = 這些著法從 { $number } 開始，但棋盤上還沒走到那裡
page-paste-wrong-side = 「{ $word }」是{ $other }方的著法，但這裡輪到{ $side }方走
page-paste-played-for = 從回合號或數字寫法看，「{ $word }」像是對方的著法，已按{ $side }方的著法走出。
page-paste = 貼上棋譜、著法或 FEN
page-go = 載入
page-paste-example =
    { $game ->
        [xiangqi] 著法的寫法如：1. 炮二平五 馬８進７
       *[chess] 著法的寫法如：1. e4 e5 2. Nf3
    }
page-paste-several = 這段文字裡有 { $count } 局，棋盤上是第一局。
page-paste-read = 已載入 { $count } 著。
page-paste-long = 棋盤最多載入 { $count } 著，請把這局棋加入棋庫後再看。

## Novelties

page-find-novelty = 找新著
page-novelty = 新著
page-no-novelty = 沒有新著：每個局面在棋庫的其他對局中都出現過。
page-known-moves = 此前的局面見於 { page-counted }，已有著法：
page-known-end = 此前的局面見於 { page-counted }，沒有續著。

## The report

page-report = 對手報告
page-report-hint = 對手常用的開局、近來的變化和成績最差的變例，彙整成一份可列印的報告。
page-report-on = 要研究的棋手
page-report-against = 與誰交手（可不填）
page-report-board = 棋盤上的局面
page-report-unused = 報告統計先後手的整局棋，不使用這些條件：{ $filters }
page-report-open = 檢視報告
page-report-whom = 請填寫棋手的姓名。
page-report-no-games = 找不到 { $name } 的對局。請檢查姓名、年份和棋種。
page-report-ready = { $name } 的報告
