### Why a job could not be done. None of these names an option of the command line.

## Jobs

error-no-database = 找不到数据库 { $path }
error-foreign = { $path } 不是 qiku 数据库，未作改动
error-newer = { $path } 出自较新版本的 qiku（格式 { $found }），未作改动
error-cannot-upgrade = { $path } 出自旧版 qiku，所在位置只读，无法升级
error-read-only = { $path } 是只读的
error-changed = 数据库在读取期间有了变动
error-damaged = 数据库已损坏：{ $fault }
error-out-of-ids = 数据库的棋谱编号已用尽
error-no-such-game = 没有编号为 { $id } 的棋谱
error-no-such-player = 没有名叫“{ $name }”的棋手
error-no-games-of = “{ $name }”没有符合条件的对局，无法生成报告
error-unplugged = { $path }：{ $cause }；可能只是磁盘没有接上，因此未删除任何棋谱
error-sql-writes = 此语句会改动数据库
error-sql-syntax = SQL 有误：{ $cause }
error-file = { $path }：{ $cause }
error-output = 无法写出结果：{ $cause }
error-interrupted = 已中断
error-sqlite = 数据库出错：{ $cause }
error-nothing-read = 没有读到棋谱，因此未写出任何内容
error-nothing-read-because = { error-nothing-read }；{ $cause }
error-unknown-encoding = 没有这种编码；可用 utf-8、gbk、gb18030、big5、windows-1252 等
error-illegal-step = 棋谱树的第 { $step } 步走不通
# The system's own $text is in English on Linux, and in the system's language on Windows.
error-system =
    { $kind ->
        [NotFound] 文件或文件夹不存在（系统错误 { $code }）
        [PermissionDenied] 没有权限（系统错误 { $code }）
        [AlreadyExists] 文件已存在（系统错误 { $code }）
        [IsADirectory] 这是文件夹，不是文件（系统错误 { $code }）
        [NotADirectory] 路径中有一段不是文件夹（系统错误 { $code }）
        [ReadOnlyFilesystem] 磁盘是只读的（系统错误 { $code }）
        [StorageFull] 磁盘空间不足（系统错误 { $code }）
        [FileTooLarge] 文件过大（系统错误 { $code }）
        [InvalidFilename] 文件名过长或不合规定（系统错误 { $code }）
        [AddrInUse] 端口已被占用（系统错误 { $code }）
       *[other] { $text }
    }

## Requests

error-no-filter = 没有用筛选条件指明是哪些棋谱
error-no-player = 报告针对一位棋手，但未指定是谁
error-no-folder = 只有导出到文件夹时，才能保留原来的文件夹结构
error-no-file-to-split = 只有可存多局的文件才能拆分，习题页也不能拆分
error-no-position-rows = 只有逐局面导出时，才能按着数筛选、抽样或去重
error-no-ply = 要按局面或着法筛选，才有“匹配的那一着”
error-no-near-position = 按相近程度排序，需要搜索相近局面
error-no-sheet = 只有习题纸可以打乱顺序或隐藏标题
error-nothing-to-draw = 只有抽样或打乱顺序时才用得上随机种子
error-merge-into = { $format } 没有变着，不能把棋局合并成一棵树
error-tree-too-large = 合并后的棋谱树将超过 { $most } 步；请少选一些棋局
error-no-such-ply = 棋谱 { $id } 只有 { $plies } 着
error-fixed-tag = 标签 { $name } 决定着法如何解读，不能修改
error-tag-name = “{ $name }”不能用作标签名
error-not-a-result = “{ $text }”不是对局结果，应写作 1-0、0-1、1/2-1/2 或 *
error-not-a-date = “{ $text }”不是日期，应写作 1999、1999-05 或 1999-05-22
error-different-starts = 棋谱 { $first } 与 { $second } 的起始局面不同，不可能是同一局
error-nothing-to-undo = 没有可撤销的修改
error-cannot-undo = 没有可撤销的操作 { $id }
error-saved-line = 第 { $line } 行不是 qiku 保存的修改记录（{ $cause }）

## Exports that are refused

error-second-xqf-game = 一个 XQF 文件只能存一局
error-no-xqf-game = 没有符合条件的棋谱，而 XQF 文件不能为空
error-protected = { $path } 是数据库或正在读取的文件，不能覆盖
error-exists = { $path } 已存在
error-not-a-file = { $path } 不是普通文件
error-leftover-piece = { $path } 是以前导出时留下的，会被误当成这次的一部分

## Damage to a database

error-fault-sqlite = SQLite 报告：{ $text }
error-fault-record = 棋谱 { $id } 入库后遭到了改动
error-fault-illegal-move = 棋谱 { $id } 有不合规则的着法
error-fault-lost-record = 棋谱 { $id } 在索引中，却不在库里
error-fault-lost-source = 棋谱 { $id } 的来源文件名已丢失
error-fault-facts = 棋谱 { $id } 的对局信息与其标签和修改记录不符
error-fault-action = 修改记录中的操作 { $id } 与其校验和不符
error-fault-problem = 来源 { $source } 的一条问题记录无法读取
error-fault-filters = 某个文件的筛选条件无法读取：{ $text }
error-fault-counter = 棋谱编号超过了计数器
error-fault-index = 棋谱 { $first } 至 { $last } 的索引与棋谱不符
error-fault-count = 索引中有 { $indexed } 局，库里却有 { $stored } 局
error-fault-copies = 棋谱 { $first } 至 { $last } 的重复棋谱分组有误

## Writing

error-style-no-rows = 逐局面导出须用 jsonl、csv 或 parquet 格式，不能用 { $format }
error-style-no-columns = { $format } 没有可选的列；jsonl、csv 和 parquet 才有
error-style-repeated-column = 列 { $column } 写了两次
error-style-position-column = 列 { $column } 只用于每行一个局面的表
error-style-mixed-games = 这组对局既有象棋又有国际象棋，而一批只能容纳一种；请用 `game` 条件选定
error-style-unwritable = 无法以 { $encoding } 编码写出；utf-8 和 gb18030 能容纳所有字符
error-style-always-utf8 = { $format } 只能用 UTF-8 编码
error-style-no-parquet = 这个 qiku 编译时未启用 `parquet` 功能

## Games that cannot be written

error-write-unencodable = 棋谱 { $id } 中的“{ $character }”（U+{ $code }）在 { $encoding } 编码里没有
error-write-unfit = 棋谱 { $id } 无法写成 { $format }：{ $reason }
error-write-sheet = 无法写出习题页：{ $cause }
error-write-parquet = 无法写出 Parquet：{ $cause }

## What keeps a game out of a format

error-obstacle-chess = 这是国际象棋对局
error-obstacle-null-move = 其中有空着
error-obstacle-too-many-pieces = 某种棋子的数量超过一副棋所有
error-obstacle-second-game = 一个文件只能存一局

## Books

error-book-wrong-game = { $format } 开局库不能存放{ $game }
error-book-side-in-suite = EPD 局面集只有局面，不能限定为某一方的着法
error-book-empty = 开局库将是空的：达到所需深度或走法相同的对局太少
error-book-tree-too-large = 一棵棋谱树最多 { $limit } 着；请减小深度，或提高每着所需的局数
error-book-illegal-move = 有一局棋的着法走不通
error-book-scratch = 无法在临时文件夹中为开局库的局面排序：{ $cause }
error-book-write = 无法写出开局库：{ $cause }
