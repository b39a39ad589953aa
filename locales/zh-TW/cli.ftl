### What the commands say.

cli-panic = qiku：內部錯誤：{ $panic }
cli-panic-advice = 已存入的棋譜不受影響。請執行 `qiku check`；如果檢查無誤，這就是程式的缺陷，歡迎回報。

## Counts

cli-games = { $count } 局
cli-records = { $count } 份紀錄
cli-files = { $count } 個檔案
cli-players = { $count } 位棋手
cli-suggestions = { $count } 條建議
cli-openings = { $count } 種佈局
cli-problems = { $count } 處問題
cli-skipped-files = 略過了 { $count } 個檔案
cli-total = 共 { $all }
cli-first-of = 共 { $all }，只列出前 { $shown } 項；可用 --limit 多看一些

## Progress

cli-waiting = 另一個 qiku 正在寫入這個資料庫，等待它結束
cli-waiting-for = 另一個 qiku（處理程序 { $process }）正在寫入這個資料庫，等待它結束
cli-rate = { $games } 局，每秒 { $rate } 局
cli-time-left = { $bar }  還需 { $time }
cli-upgrading = 正在升級資料庫 { $bar }

## Reading files

cli-indexed = { $stored }，用時 { $seconds } 秒
cli-encodings = 編碼：{ $encodings }
cli-left-out = { $change }，不符合篩選條件；這些條件一直有效，直到用 --no-filters 取消
cli-corrected = { $change }；舊版本保留到 --prune 為止，可用 `qiku search --superseded` 查看
cli-skipped = { $change }；可用 `qiku problems --skipped` 查看
cli-missing = { $change }；加上 --prune 可刪除
cli-gone = { $change }，其中的棋譜仍保留；加上 --prune 可刪除
cli-kept-out = { $change }；加 --restore 可恢復
cli-deleted = { $change }；可用 `qiku undo` 復原，或用 `qiku history --clear` 釋放空間
cli-to-delete = 要刪除請執行：{ $command }
cli-more-spared = 仍保留：另外 { $count } 個路徑的棋譜；可用 --json 查看全部
cli-see-problems = 可用 `qiku problems` 查看
cli-index-for-problems = 用 `qiku index` 入庫後，可用 `qiku problems` 查看全部
cli-unreadable = 無法讀取：{ $failure }
cli-unreadable-paths = 有 { $count } 個路徑無法讀取
cli-strict = 指定了 --strict，而檔案中有 { cli-problems }
cli-problem-in-game = 棋譜 { $id }：{ $problem }
cli-problem-rejected = 未能收錄：{ $problem }

## Searching

cli-names-matched = 符合的棋手：{ $names }
cli-more-names = { cli-names-matched }，另有 { $more } 個名字，可用 `qiku players 姓名` 查看
cli-no-such-tag = 沒有任何紀錄帶有 { $name } 標籤
cli-damaged = { $result } 殘缺
cli-start = 起始局面
cli-undated = 另有 { cli-games }沒有日期，未計入
cli-with-copies = { $total }。其中有 { $count } 份重複棋譜，可用 --unique 合併
cli-all = 合計
cli-scores-for = 得分率按 { $player } 計。
cli-scores-for-mover = 得分率按走這一著的一方計。
cli-scores-for-first = 勝負與得分率按先手方計。
cli-no-opening = 未計入：{ cli-games }，不是從初始局面開始或沒有著法

## One game

cli-to-move = 輪到{ $side }方走：{ $fen }
cli-game-from = 棋譜 { $id }，來自 { $source }
cli-opening = 佈局：{ $opening }
cli-themes = 主題：{ $themes }
cli-theme-at = { $theme }（第 { $ply } 著）
cli-inferred = { $fact }：{ $value }（取自{ $origin }）
cli-from-title = 標題
cli-from-event = 賽事名稱
cli-from-heading = 著法前面的文字
cli-from-file-name = 檔名
cli-edited-tag = { $name }：{ $value }（已修改）
cli-damage = 殘缺：{ $problem }
cli-after-ply = 第 { $ply } 著之後（共 { $plies } 著）：

## Novelties and reports

cli-game-caption = 對局 { $id }：{ $caption }
cli-no-novelty = 沒有新著：每個局面都在別的對局中出現過。
cli-novelty = 新著：{ $played }（第 { $ply } 著），此前的局面另見於 { $count } 局
cli-compare = 參考棋譜 { $id }：{ $game }
cli-skipped-game = 已略過：{ $problem }
cli-no-game-read = 沒有讀到任何棋譜
cli-wrote-report = 已根據 { $player } 的 { cli-games }棋產生報告：{ $path }
cli-namesakes = 注意：這個名字還符合另外 { $count } 位棋手，可用 `qiku players 姓名` 查看

## Writing

cli-wrote = 已把 { cli-games }寫入 { $path }
cli-wrote-pieces = 已把 { cli-games }寫入 { $files }，以 { $path } 加序號命名
cli-nothing-to-write = 沒有可寫出的棋譜
cli-repeated-starts = 有 { $count } 局的起始局面與前面的重複，已略去
cli-loss = 注意：{ $loss }（共 { cli-games }，第一局是棋譜 { $first }）
cli-positions = { $count } 個局面
cli-moves-in = { $positions }、{ $count } 著
cli-wrote-book = 已把 { $count } 局{ $game }的 { $contents }寫入 { $path }
cli-unwritable-keys = 注意：有 { cli-positions }的鍵值 OBK 無法存放

## Players and copies

cli-evidence = { cli-games }的重複棋譜，如 { $example }
cli-names-alike = 名字相近
cli-how-to-accept = 可用 `qiku players --accept 1-5,8 --reject 6` 按序號合併或否決，其餘建議隨後重新編號
cli-joined = { $other } 已併入 { $person }
cli-rejected-join = 不再建議合併 { $other } 和 { $person }
cli-how-to-split = 可用 `qiku players --split 姓名` 復原合併
cli-person-apart = { $name } 已單獨算作一人
cli-joined-spellings = 已合併 { $count } 種寫法
cli-mirrored = 左右對稱
cli-comments = { $count } 條註解
cli-variation-plies = 變著 { $count } 著
cli-copies = 棋譜 { $id } 有 { cli-records }
cli-copies-disagree = { cli-copies }，不一致之處：{ $conflicts }
cli-conflict =
    { $fact ->
        [red] 先手棋手
        [black] 後手棋手
        [date] 日期
       *[result] 結果
    }
cli-now-copies = 棋譜 { $one } 與 { $other } 已算作同一局
cli-now-apart = 棋譜 { $id } 已不再算作重複棋譜

## Changes

cli-in-more-files = 在另外 { $count } 個檔案中
cli-to-remove = 刪除 { $records }
cli-games-in-records = 這是 { $count } 局棋的 { $records } 份棋譜
cli-to-edit = 修改 { $records }
cli-to-revert = 還原 { $records }
cli-needs-yes = 這會{ $change }；確定的話請加上 --yes
cli-confirm = 即將{ $change }，原檔案不受影響。是否繼續？[y/N]
cli-nothing-changed = 未作任何改動
cli-removed = 已刪除 { cli-records }
cli-removed-undo = { cli-removed }；可用 `qiku undo` 復原
cli-source-is-path = 這裡的 --source 須是檔案或資料夾的路徑，不能只寫名稱的一部分
cli-edited = 已修改 { cli-records }
cli-edited-undo = { cli-edited }；可用 `qiku edit --undo` 復原
cli-reverted = 已還原 { cli-records }
cli-undone = 已復原最近一次修改，涉及 { cli-records }
cli-save-exists = { $path } 已存在；請換一個檔名，或先把它移走
cli-corrections = { $count } 項修改
cli-saved = 已儲存 { cli-corrections }
cli-applied = 已套用 { cli-corrections }
cli-corrections-waiting = 待生效：{ cli-corrections }，相應棋譜入庫後即生效
cli-actions = { $count } 項操作
cli-record = 記錄 { $id }
cli-did-edit = 修改了 { $which }：{ $tags }
cli-did-revert = 還原了 { $which }
cli-did-remove = 刪除了 { $which }
cli-did-prune = 清理了 { $which }
cli-did-restore = 恢復了 { $which }
cli-did-join-players = 合併了 { $count } 個姓名：{ $names }
cli-did-reject-joins = 否決了 { $count } 條建議：{ $names }
cli-did-split-player = 把 { $name } 分為另一人
cli-did-join-copies = 把記錄 { $one } 和 { $other } 併為一局
cli-did-split-copy = 把記錄 { $one } 分為單獨一局
cli-state-undone = 已復原
cli-state-final = 不可復原
cli-took-back = 已復原操作 { $id }：{ $what }
cli-history-cleared = 刪除已不可復原。修改和合並仍然有效，刪除過的棋局也不會再收入
cli-damaged-action = 操作 { $id } 已損壞，損壞的部分不會列入；`qiku check --repair` 可將其移出

## The database

cli-stats-games = { cli-games }，來自 { $records }（殘缺 { $damaged } 份），共 { $plies } 著
cli-stats-files = { $files }（略過 { $skipped } 個），{ $problems }
cli-stats-size = 資料庫 { $path }，{ $size }
cli-decade = { $year } 年代
cli-unknown-year = 不詳
cli-restored = 已從原檔案重讀 { $count } 份損毀的紀錄
cli-set-aside = 棋譜 { $id } 已損毀，原檔案中也已沒有這一局。其原始資料儲存在 set_aside 表中
cli-action-set-aside = 操作 { $id } 已損壞，損壞的部分不再生效。其原始資料儲存在 actions_set_aside 和 targets_set_aside 表中
cli-actions-lost = 有 { cli-actions }無法修復；請重新操作，或用 `qiku edit --apply` 應用儲存過的檔案
cli-index-rebuilt = 索引已重建
cli-sound = 資料庫完好
cli-rest-sound = 資料庫的其餘部分完好
cli-faults-found = 發現 { $count } 處損毀；`qiku check --repair` 可按原檔案修復資料庫
cli-faults-left = 仍有 { $count } 處損毀；請還原備份，或另建資料庫，再用 `qiku edit --save` 和 `--apply` 把修改帶過去
cli-serving = 網址：{ $address } （按 Ctrl-C 停止）
cli-port-in-use = 無法監聽連接埠 { $port }：{ $cause }；請用 --port 另選一個
