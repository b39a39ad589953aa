### What could not be read.

problem-quoting = { $problem }：「{ $text }」
problem-at-ply = { $problem }（第 { $ply } 著）
problem-claim = 棋譜 { $ids } 記為 { $result }

## Games and files

problem-marked-damaged = 原譜標明殘缺：{ $words }
problem-unexplained-damage = 原譜標明殘缺，但未說明原因
problem-stops-inside-game = 檔案在這一局中途結束
problem-two-readings = 著法有兩種讀法，都合乎規則
problem-unclosed-comment = 註解缺少結束括號
problem-unclosed-variation = 變著缺少結束括號
problem-loose-variation = 變著所接的那一著在原來的著法中不存在
problem-part-of-move = 著法末尾有一著不完整
problem-number-jump = 第 { $last } 回合之後是第 { $next } 回合，可能缺了著法
problem-results-differ = Result 標籤記為 { $tagged }，著法末尾卻是 { $ending }，以標籤為準
problem-copies-disagree = 同一局的幾份棋譜結果不一致：{ $claims }
problem-bad-bytes = 有些位元組不是 { $encoding } 編碼，已用替代符號表示
problem-odd-xqf-header = 此檔案的版本號（{ $version }）或金鑰異常，XQStudio 不會接受
problem-unreadable-fen = FEN 無法識別：{ $fault }
problem-unreadable-setup = 起始局面無法識別
problem-shared-square = 起始局面的 { $square } 上有兩個棋子
problem-impossible-setup = 起始局面不合規則：{ $fault }
problem-variant = qiku 不支援變體棋 { $name }
problem-illegal-list = 這份清單中的對局幾乎都不合規則，視為別的棋種
problem-no-moves = 只有對局資訊，沒有著法
problem-no-start = 這一行既沒有 `start` 也沒有 `game`
problem-bad-json = 不是 JSON 格式的棋譜（{ $cause }）
problem-bad-xml = XML 在第 { $byte } 位元組處有誤（{ $cause }）
problem-bad-entry = 棋譜庫中的這一項不是完整的棋譜
problem-stops-inside-header = 檔案在第 { $byte } 位元組處中斷，檔頭不完整
problem-stops-after-moves = 檔案在第 { $moves } 著之後中斷
problem-games-missing = 棋譜庫不完整或已損毀，還有 { $games } 局未能讀出
problem-missing-part = 缺少 { $file }，無法讀取這個棋譜庫
problem-read-without-part = 缺少 { $file }，讀入的對局沒有其中的名稱或註釋
problem-corrupt-part = { $file } 不完整或已損壞
problem-lone-index = 這只是 ChessBase 或 Scid 棋譜庫的索引，其餘檔案必須同名並放在一起
problem-outside-part = 庫中第 { $game } 局超出了 .{ $extension } 檔案的範圍，該檔案不完整或已損壞
problem-corrupt-notes = 這局棋的部分註釋已損壞
problem-row-width = 這一行有 { $cells } 格，而表頭有 { $columns } 格
problem-open-quote = 這一列有引號沒有閉合，因此有 { $lines } 列未能讀入
problem-broken = 檔案不完整或已損毀，{ $at }（{ $cause }）
problem-unclosed-tar = 壓縮檔不完整，在第 { $members } 個檔案之後中斷
problem-duplicate-members = 壓縮檔裡有幾個檔案同名，只讀了最後一個

## How far a broken file was read

problem-reached-start = 一開頭就無法讀取
problem-reached-line = 只讀到第 { $line } 行
problem-reached-byte = 只讀到第 { $byte } 位元組
problem-reached-games = 只讀出 { $games } 局
problem-reached-members = 只讀出 { $members } 個檔案

## What qiku can name but not read

problem-unsupported-format = 不支援 { $name } 格式
problem-unsupported-archive = 不支援 { $name } 壓縮檔
problem-unsupported-packing = 不支援這種壓縮方式（{ $method }）
problem-unsupported-encryption = 檔案已加密，無法讀取
problem-unsupported-unmarked-utf16 = 這是沒有位元組順序標記（BOM）的 UTF-16 文字
problem-unsupported-cbr-version = 無法識別 CBR 第 { $version } 版
problem-unsupported-chessbase-mode = 著法採用 ChessBase 的第 { $mode } 種編碼，尚不支援；請在 ChessBase 中匯出為 PGN
problem-unsupported-lettered-dhtmlxq = 不支援用字母記著法的舊式 DhtmlXQ
problem-unsupported-diagram = 起始局面是用文字畫的棋圖，qiku 無法讀取
problem-unsupported-arrow-grid = 變著是用箭頭排成的表格，qiku 無法讀取
problem-unsupported-wxf-blocks = 棋譜用了 SETUP、DIAG 或 VAR 段落，qiku 無法讀取
problem-unsupported-layout = 檔案裡有許多著法，但 qiku 看不懂其排列方式

## Limits

problem-limit-game-bytes = 這一局的文字超過 { $mib } MiB
problem-limit-moves = 著法超過 { $most } 著
problem-limit-items = 著法和註解合計超過 { $most } 項
problem-limit-tags = 標籤超過 { $most } 個
problem-limit-variation-depth = 變著超過 { $most } 層
problem-limit-whole-file-bytes = 這種檔案須整個讀入，而它超過了 { $mib } MiB
problem-limit-archive-depth = 壓縮檔裡的壓縮檔最多讀 { $most } 層，這一個更深
problem-limit-expansion = 解壓縮後超過原大小的 { $most } 倍，其餘部分未讀
problem-limit-window-bytes = 解壓它需要超過 { $mib } MiB 的記憶體視窗；請先用其他程式解壓

## Files with no games

problem-skip-empty = 空檔案
problem-skip-text = 文字中沒有棋譜
problem-skip-binary = 既不是文字，也不是 qiku 認識的棋譜格式
problem-skip-document = 這是 Office 之類的辦公文件
problem-skip-empty-library = 棋譜庫裡沒有棋譜
problem-skip-other-table = 這是沒有 `movetext` 列的表格
problem-skip-empty-archive = 壓縮檔是空的
problem-skip-unwanted = 這一局不符合篩選條件

## Moves. The words at fault follow each of these

problem-move-unreadable = 著法無法識別
problem-move-illegal = 著法不合規則
problem-move-ambiguous = 著法有歧義
problem-move-out-of-turn = 還沒輪到這一方走
problem-move-nothing-to-replace = 變著前面沒有可替換的著法
problem-move-repeated = 回合號重複
problem-move-missing = 這個回合之前缺了一著
problem-move-mid-game = 棋譜從中途的回合開始，卻沒有起始局面

## FEN

problem-fen-ranks = 象棋的 FEN 有 10 行，西洋棋有 8 行，以「/」分隔，而這裡有 { $ranks } 行
problem-fen-width = 「{ $rank }」佔了 { $found } 路，而{ $game }每行是 { $files } 路
problem-fen-letter = 「{ $rank }」中的「{ $letter }」不是{ $game }的棋子

## Set-ups

problem-setup-empty = 棋盤上沒有棋子
problem-setup-kings = 雙方須各有一個將帥（王）
problem-setup-opposite-check = 不該走棋的一方正被將軍
problem-piece =
    { $piece ->
        [K] 紅帥
        [A] 紅仕
        [B] 紅相（白象）
        [N] 紅（白）馬
        [R] 紅（白）車
        [C] 紅炮
        [P] 紅（白）兵
        [Q] 白后
        [k] 黑將
        [a] 黑士
        [b] 黑象
        [n] 黑馬
        [r] 黑車
        [c] 黑炮
        [q] 黑后
       *[p] 黑卒（兵）
    }
problem-setup-misplaced = { problem-piece }不可能走到 { $square }
problem-setup-too-many = { problem-piece }的數量超過一副棋所有
