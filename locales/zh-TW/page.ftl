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
        [chinese] 中文简体
        [chinese-traditional] 中文繁體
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

page-board = 棋盤
page-first = 開局（Home）
page-back = 後退（←）
page-forward = 前進（→）
page-last = 終局（End）
page-flip = 翻轉棋盤（F）
page-reset = 重新開始
page-paste = 貼上 FEN 或任何記譜法的著法
page-go = 載入
page-moves = 著法
page-no-line = 在棋盤上走子，或從下表選擇著法。
page-copy-fen = 複製 FEN
page-impossible = 此局面不合規則，無法走子

## The explorer

page-move = 著法
page-game-count = 局數
page-draw = 和棋
page-total = 合計
page-no-result = 結果不詳
page-no-moves = 沒有對局從這裡繼續
page-no-moves-hint = 請退回一步，或放寬篩選條件。

## Setting up

page-set-up = 擺棋
page-set-up-hint = 先選棋子，再點棋盤。拖曳可移動棋子，拖出棋盤即移除。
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
page-previous-page = 上一頁
page-next-page = 下一頁
page-no-games = 沒有符合條件的對局
page-empty-library = 棋庫中沒有這種棋的對局
page-empty-library-hint = 可用此指令加入：qiku index 資料夾
page-damaged = 殘缺

## One game

page-close-game = 關閉對局（Esc）
page-explore-here = 從此局面查詢
page-details = 詳細資料
page-source = 檔案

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
page-filter-opening = 開局編號
page-filter-min-elo = 最低等級分
page-filter-min-plies = 最少著數
page-filter-max-plies = 最多著數
page-filter-material = 子力
page-filter-sequence = 連續著法
page-filter-comment = 註解
page-filter-tag = 標籤
page-filter-source = 檔案
page-filter-variations = 含變著
page-filter-either-colour = 含雙方互換
page-filter-intact = 排除殘缺棋譜

## Downloads

page-download = 下載
page-format = 格式
page-usual = 預設
page-encoding = 編碼
page-position-rows = 每著一列（JSONL、CSV、Parquet）
page-no-comments = 不含註解
page-no-variations = 不含變著
page-lossy = 編碼中沒有的字寫作 ?
page-close = 關閉
page-preparing = 正在產生檔案…
page-saved = 已儲存：{ $name }
page-loss = { $what }（{ $games } 局，首見於 #{ $first }）
page-more-losses = 另有 { $count } 項
page-book-positions = 開局庫收錄 { $count } 個局面
page-book-unwritable = 有 { $count } 個局面無法存入 OBK

## Failures

page-failed = 未能完成
page-unreachable = 伺服器沒有回應。qiku serve 是否仍在執行？

## Pasting

page-paste-nothing = 這段文字裡沒有著法或局面
page-paste-gap = 這些著法從 { $number } 開始，但棋盤上還沒走到那裡
