### What to do about an error or a problem, on the command line.

remedy-index-first = 請先執行 `qiku index`，再用 `qiku export` 加上這個條件
remedy-rows-format = 請用 --format 選一種，或去掉 --rows
remedy-no-encoding = 請去掉 --output-encoding
remedy-filter = 請給出能排除部分棋譜的條件，如 --id 或 --source
remedy-folder = 請指定「-o 資料夾/」
remedy-file = 請指定「-o 檔案」
remedy-rows = 請加上 --rows positions
remedy-leftover = 請刪除以前的檔案，或換一個檔名
remedy-file-each = 可用「-o 資料夾/」為每局各寫一個檔案
remedy-force = 要覆寫請加上 --force
remedy-lossy = 可加上 --lossy 寫作「?」，或換一種 --output-encoding（gb18030 能容納所有字元）
remedy-position = 請加上 --fen 之類的條件
remedy-lower-ply = 請把 --ply 改小
remedy-xiangqi = 請加上 --game xiangqi
remedy-make-database = 請用 `qiku index 資料夾` 建庫，或用 --db 指定別的資料庫
remedy-other-database = 請用 --db 指定別的資料庫
remedy-upgrade = 請升級 qiku
remedy-copy-database = 請把它複製到可寫入的資料夾，再用 --db 開啟副本
remedy-writable = 請讓它和所在的資料夾可以寫入，或用 --db 指定別的資料庫
remedy-again = 請再執行一次
remedy-repair = `qiku check --repair` 可按原檔案修復
remedy-ids = 可用 `qiku search` 查看編號
remedy-player = 請指定「--player 姓名」
remedy-book-format = .bin 用於西洋棋，.obk 和 .xqf 用於象棋，.pgn 和 .epd 兩者皆可
remedy-no-side = 請去掉 --side
remedy-fuller-book = 請檢查篩選條件、--depth 和 --min-games
remedy-spellings = 可用 `qiku players 姓名` 查看各種寫法
remedy-gone = 如果確已不存在，可用 `qiku remove --source 路徑` 刪除其中的棋譜
remedy-edit = 要改動棋譜，請用 `qiku edit` 或 `qiku remove`
remedy-room = 已存入的棋譜不受影響，騰出空間後再執行同一指令即可
remedy-busy = 另一個程式正在寫入，請等它結束後再試
remedy-check = 可用 `qiku check` 查看詳情

## Problems

remedy-encoding = 可試試用 --encoding 指定編碼
remedy-utf16 = 請加上 --encoding utf-16le
remedy-unpack = 請先解壓縮
remedy-format-tag = 請加上 Format 標籤（橫線從 0 數起的寫 ICCS 或 WXF，從 1 數起的寫 SAN，越南記譜寫 Vietnamese），西洋棋則加上 White 標籤
remedy-result = 可用 `qiku edit --id 編號 --set Result=…` 定下結果
remedy-history = 可用 `qiku history --all` 列出全部操作
