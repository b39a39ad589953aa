### Why a job could not be done. None of these names an option of the command line.

## Jobs

error-no-database = 找不到資料庫 { $path }
error-foreign = { $path } 不是 qiku 資料庫，未作改動
error-newer = { $path } 出自較新版本的 qiku（格式 { $found }），未作改動
error-cannot-upgrade = { $path } 出自舊版 qiku，所在位置唯讀，無法升級
error-read-only = { $path } 是唯讀的
error-changed = 資料庫在讀取期間有了變動
error-damaged = 資料庫已損毀：{ $fault }
error-out-of-ids = 資料庫的棋譜編號已用盡
error-no-such-game = 沒有編號為 { $id } 的棋譜
error-no-such-player = 沒有名叫「{ $name }」的棋手
error-no-games-of = 「{ $name }」沒有符合條件的對局，無法產生報告
error-unplugged = { $path }：{ $cause }；可能只是磁碟沒有接上，因此未刪除任何棋譜
error-sql-writes = 此陳述式會改動資料庫
error-sql-syntax = SQL 有誤：{ $cause }
error-file = { $path }：{ $cause }
error-output = 無法寫出結果：{ $cause }
error-interrupted = 已中斷
error-sqlite = 資料庫出錯：{ $cause }
error-nothing-read = 沒有讀到棋譜，因此未寫出任何內容
error-nothing-read-because = { error-nothing-read }；{ $cause }
error-unknown-encoding = 沒有這種編碼；可用 utf-8、gbk、gb18030、big5、windows-1252 等
error-illegal-step = 棋譜樹的第 { $step } 步走不通
# The system's own $text is in English on Linux, and in the system's language on Windows.
error-system =
    { $kind ->
        [NotFound] 檔案或資料夾不存在（系統錯誤 { $code }）
        [PermissionDenied] 沒有權限（系統錯誤 { $code }）
        [AlreadyExists] 檔案已存在（系統錯誤 { $code }）
        [IsADirectory] 這是資料夾，不是檔案（系統錯誤 { $code }）
        [NotADirectory] 路徑中有一段不是資料夾（系統錯誤 { $code }）
        [ReadOnlyFilesystem] 磁碟是唯讀的（系統錯誤 { $code }）
        [StorageFull] 磁碟空間不足（系統錯誤 { $code }）
        [FileTooLarge] 檔案過大（系統錯誤 { $code }）
        [InvalidFilename] 檔名過長或不合規定（系統錯誤 { $code }）
        [AddrInUse] 連接埠已被佔用（系統錯誤 { $code }）
       *[other] { $text }
    }

## Requests

error-no-filter = 沒有用篩選條件指明是哪些棋譜
error-no-player = 報告針對一位棋手，但未指定是誰
error-no-folder = 只有匯出到資料夾時，才能保留原來的資料夾結構
error-no-file-to-split = 只有可存多局的檔案才能拆分，習題頁也不能拆分
error-no-position-rows = 只有逐局面匯出時，才能按著數篩選、抽樣或去除重複
error-no-ply = 要按局面或著法篩選，才有「符合的那一著」
error-no-near-position = 按相近程度排序，需要搜尋相近局面
error-no-sheet = 只有習題紙可以打亂順序或隱藏標題
error-nothing-to-draw = 只有抽樣或打亂順序時才用得上隨機種子
error-merge-into = { $format } 沒有變著，不能把棋局合併成一棵樹
error-tree-too-large = 合併後的棋譜樹將超過 { $most } 步；請少選一些棋局
error-no-such-ply = 棋譜 { $id } 只有 { $plies } 著
error-fixed-tag = 標籤 { $name } 決定著法如何解讀，不能修改
error-tag-name = 「{ $name }」不能用作標籤名
error-not-a-result = 「{ $text }」不是對局結果，應寫作 1-0、0-1、1/2-1/2 或 *
error-not-a-date = 「{ $text }」不是日期，應寫作 1999、1999-05 或 1999-05-22
error-different-starts = 棋譜 { $first } 與 { $second } 的起始局面不同，不可能是同一局
error-nothing-to-undo = 沒有可復原的修改
error-cannot-undo = 沒有可復原的操作 { $id }
error-saved-line = 第 { $line } 行不是 qiku 儲存的修改紀錄（{ $cause }）

## Exports that are refused

error-second-xqf-game = 一個 XQF 檔案只能存一局
error-no-xqf-game = 沒有符合條件的棋譜，而 XQF 檔案不能為空
error-protected = { $path } 是資料庫或正在讀取的檔案，不能覆寫
error-exists = { $path } 已存在
error-not-a-file = { $path } 不是一般檔案
error-leftover-piece = { $path } 是以前匯出時留下的，會被誤當成這次的一部分

## Damage to a database

error-fault-sqlite = SQLite 報告：{ $text }
error-fault-record = 棋譜 { $id } 入庫後遭到了改動
error-fault-illegal-move = 棋譜 { $id } 有不合規則的著法
error-fault-lost-record = 棋譜 { $id } 在索引中，卻不在庫裡
error-fault-lost-source = 棋譜 { $id } 的來源檔名已遺失
error-fault-facts = 棋譜 { $id } 的對局資訊與其標籤和修改紀錄不符
error-fault-action = 修改記錄中的操作 { $id } 與其校驗和不符
error-fault-problem = 來源 { $source } 的一條問題紀錄無法讀取
error-fault-filters = 某個檔案的篩選條件無法讀取：{ $text }
error-fault-counter = 棋譜編號超過了計數器
error-fault-index = 棋譜 { $first } 至 { $last } 的索引與棋譜不符
error-fault-count = 索引中有 { $indexed } 局，庫裡卻有 { $stored } 局
error-fault-copies = 棋譜 { $first } 至 { $last } 的重複棋譜分組有誤

## Writing

error-style-no-rows = 逐局面匯出須用 jsonl、csv 或 parquet 格式，不能用 { $format }
error-style-no-columns = { $format } 沒有可選的列；jsonl、csv 和 parquet 才有
error-style-repeated-column = 列 { $column } 寫了兩次
error-style-position-column = 列 { $column } 只用於每行一個局面的表
error-style-mixed-games = 這組對局既有象棋又有國際象棋，而一批只能容納一種；請用 `game` 條件選定
error-style-unwritable = 無法以 { $encoding } 編碼寫出；utf-8 和 gb18030 能容納所有字元
error-style-always-utf8 = { $format } 只能用 UTF-8 編碼
error-style-no-parquet = 這個 qiku 編譯時未啟用 `parquet` 功能

## Games that cannot be written

error-write-unencodable = 棋譜 { $id } 中的「{ $character }」（U+{ $code }）在 { $encoding } 編碼裡沒有
error-write-unfit = 棋譜 { $id } 無法寫成 { $format }：{ $reason }
error-write-sheet = 無法寫出習題頁：{ $cause }
error-write-parquet = 無法寫出 Parquet：{ $cause }

## What keeps a game out of a format

error-obstacle-chess = 這是西洋棋對局
error-obstacle-null-move = 其中有空著
error-obstacle-too-many-pieces = 某種棋子的數量超過一副棋所有
error-obstacle-second-game = 一個檔案只能存一局

## Books

error-book-wrong-game = { $format } 開局庫不能存放{ $game }
error-book-side-in-suite = EPD 局面集只有局面，不能限定為某一方的著法
error-book-empty = 開局庫將是空的：達到所需深度或走法相同的對局太少
error-book-tree-too-large = 一棵棋譜樹最多 { $limit } 著；請減小深度，或提高每著所需的局數
error-book-illegal-move = 有一局棋的著法走不通
error-book-scratch = 無法在暫存資料夾中為開局庫的局面排序：{ $cause }
error-book-write = 無法寫出開局庫：{ $cause }
