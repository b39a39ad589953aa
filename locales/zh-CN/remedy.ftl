### What to do about an error or a problem, on the command line.

remedy-index-first = 请先运行 `qiku index`，再用 `qiku export` 加上这个条件
remedy-rows-format = 请用 --format 选一种，或去掉 --rows
remedy-no-encoding = 请去掉 --output-encoding
remedy-filter = 请给出能排除部分棋谱的条件，如 --id 或 --source
remedy-folder = 请指定“-o 文件夹/”
remedy-file = 请指定“-o 文件”
remedy-rows = 请加上 --rows positions
remedy-leftover = 请删除以前的文件，或换一个文件名
remedy-file-each = 可用“-o 文件夹/”为每局各写一个文件
remedy-force = 要覆盖请加上 --force
remedy-lossy = 可加上 --lossy 写作“?”，或换一种 --output-encoding（gb18030 能容纳所有字符）
remedy-position = 请加上 --fen 之类的条件
remedy-lower-ply = 请把 --ply 改小
remedy-xiangqi = 请加上 --game xiangqi
remedy-make-database = 请用 `qiku index 文件夹` 建库，或用 --db 指定别的数据库
remedy-other-database = 请用 --db 指定别的数据库
remedy-upgrade = 请升级 qiku
remedy-copy-database = 请把它复制到可写入的文件夹，再用 --db 打开副本
remedy-writable = 请让它和所在的文件夹可以写入，或用 --db 指定别的数据库
remedy-again = 请再运行一次
remedy-repair = `qiku check --repair` 可按原文件修复
remedy-ids = 可用 `qiku search` 查看编号
remedy-player = 请指定“--player 姓名”
remedy-book-format = .bin 用于国际象棋，.obk 和 .xqf 用于象棋，.pgn 和 .epd 两者皆可
remedy-no-side = 请去掉 --side
remedy-fuller-book = 请检查筛选条件、--depth 和 --min-games
remedy-spellings = 可用 `qiku players 姓名` 查看各种写法
remedy-gone = 如果确已不存在，可用 `qiku remove --source 路径` 删除其中的棋谱
remedy-edit = 要改动棋谱，请用 `qiku edit` 或 `qiku remove`
remedy-room = 已存入的棋谱不受影响，腾出空间后再运行同一命令即可
remedy-busy = 另一个程序正在写入，请等它结束后再试
remedy-check = 可用 `qiku check` 查看详情

## Problems

remedy-encoding = 可试试用 --encoding 指定编码
remedy-utf16 = 请加上 --encoding utf-16le
remedy-unpack = 请先解压
remedy-format-tag = 请加上 Format 标签（横线从 0 数起的写 ICCS 或 WXF，从 1 数起的写 SAN，越南记谱写 Vietnamese），国际象棋则加上 White 标签
remedy-result = 可用 `qiku edit --id 编号 --set Result=…` 定下结果
remedy-history = 可用 `qiku history --all` 列出全部操作
