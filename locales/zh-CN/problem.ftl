### What could not be read.

problem-quoting = { $problem }：“{ $text }”
problem-at-ply = { $problem }（第 { $ply } 着）
problem-claim = 棋谱 { $ids } 记为 { $result }

## Games and files

problem-marked-damaged = 原谱标明残缺：{ $words }
problem-unexplained-damage = 原谱标明残缺，但未说明原因
problem-stops-inside-game = 文件在这一局中途结束
problem-two-readings = 着法有两种读法，都合乎规则
problem-unclosed-comment = 注释缺少结束括号
problem-unclosed-variation = 变着缺少结束括号
problem-loose-variation = 变着所接的那一着在原来的着法中不存在
problem-part-of-move = 着法末尾有一着不完整
problem-number-jump = 第 { $last } 回合之后是第 { $next } 回合，可能缺了着法
problem-results-differ = Result 标签记为 { $tagged }，着法末尾却是 { $ending }，以标签为准
problem-copies-disagree = 同一局的几份棋谱结果不一致：{ $claims }
problem-bad-bytes = 有些字节不是 { $encoding } 编码，已用替代符号表示
problem-odd-xqf-header = 此文件的版本号（{ $version }）或密钥异常，XQStudio 不会接受
problem-unreadable-fen = FEN 无法识别：{ $fault }
problem-unreadable-setup = 起始局面无法识别
problem-shared-square = 起始局面的 { $square } 上有两个棋子
problem-impossible-setup = 起始局面不合规则：{ $fault }
problem-variant = qiku 不支持变体棋 { $name }
problem-illegal-list = 这份列表中的对局几乎都不合规则，视为别的棋种
problem-no-moves = 只有对局信息，没有着法
problem-no-start = 这一行既没有 `start` 也没有 `game`
problem-bad-json = 不是 JSON 格式的棋谱（{ $cause }）
problem-bad-xml = XML 在第 { $byte } 字节处有误（{ $cause }）
problem-bad-entry = 棋谱库中的这一项不是完整的棋谱
problem-stops-inside-header = 文件在第 { $byte } 字节处中断，文件头不完整
problem-stops-after-moves = 文件在第 { $moves } 着之后中断
problem-games-missing = 棋谱库不完整或已损坏，还有 { $games } 局未能读出
problem-missing-part = 缺少 { $file }，无法读取这个棋谱库
problem-read-without-part = 缺少 { $file }，读入的对局没有其中的名称或注释
problem-corrupt-part = { $file } 不完整或已损坏
problem-lone-index = 这只是 ChessBase 或 Scid 棋谱库的索引，其余文件必须同名并放在一起
problem-outside-part = 库中第 { $game } 局超出了 .{ $extension } 文件的范围，该文件不完整或已损坏
problem-corrupt-notes = 这局棋的部分注释已损坏
problem-row-width = 这一行有 { $cells } 格，而表头有 { $columns } 格
problem-open-quote = 这一行有引号没有闭合，因此有 { $lines } 行未能读入
problem-broken = 文件不完整或已损坏，{ $at }（{ $cause }）
problem-unclosed-tar = 压缩包不完整，在第 { $members } 个文件之后中断
problem-duplicate-members = 压缩包里有几个文件同名，只读了最后一个

## How far a broken file was read

problem-reached-start = 一开头就无法读取
problem-reached-line = 只读到第 { $line } 行
problem-reached-byte = 只读到第 { $byte } 字节
problem-reached-games = 只读出 { $games } 局
problem-reached-members = 只读出 { $members } 个文件

## What qiku can name but not read

problem-unsupported-format = 不支持 { $name } 格式
problem-unsupported-archive = 不支持 { $name } 压缩包
problem-unsupported-packing = 不支持这种压缩方式（{ $method }）
problem-unsupported-encryption = 文件已加密，无法读取
problem-unsupported-unmarked-utf16 = 这是没有字节顺序标记（BOM）的 UTF-16 文本
problem-unsupported-cbr-version = 无法识别 CBR 第 { $version } 版
problem-unsupported-chessbase-mode = 着法采用 ChessBase 的第 { $mode } 种编码，尚不支持；请在 ChessBase 中导出为 PGN
problem-unsupported-lettered-dhtmlxq = 不支持用字母记着法的旧式 DhtmlXQ
problem-unsupported-diagram = 起始局面是用文字画的棋图，qiku 无法读取
problem-unsupported-arrow-grid = 变着是用箭头排成的表格，qiku 无法读取
problem-unsupported-wxf-blocks = 棋谱用了 SETUP、DIAG 或 VAR 段落，qiku 无法读取
problem-unsupported-layout = 文件里有许多着法，但 qiku 看不懂其排列方式

## Limits

problem-limit-game-bytes = 这一局的文本超过 { $mib } MiB
problem-limit-moves = 着法超过 { $most } 着
problem-limit-items = 着法和注释合计超过 { $most } 项
problem-limit-tags = 标签超过 { $most } 个
problem-limit-variation-depth = 变着超过 { $most } 层
problem-limit-whole-file-bytes = 这种文件须整个读入，而它超过了 { $mib } MiB
problem-limit-archive-depth = 压缩包里的压缩包最多读 { $most } 层，这一个更深
problem-limit-expansion = 解压后超过原大小的 { $most } 倍，其余部分未读
problem-limit-window-bytes = 解压它需要超过 { $mib } MiB 的内存窗口；请先用其他程序解压

## Files with no games

problem-skip-empty = 空文件
problem-skip-text = 文本中没有棋谱
problem-skip-binary = 既不是文本，也不是 qiku 认识的棋谱格式
problem-skip-document = 这是 Office 之类的办公文档
problem-skip-empty-library = 棋谱库里没有棋谱
problem-skip-other-table = 这是没有 `movetext` 列的表格
problem-skip-empty-archive = 压缩包是空的
problem-skip-unwanted = 这一局不符合筛选条件

## Moves. The words at fault follow each of these

problem-move-unreadable = 着法无法识别
problem-move-illegal = 着法不合规则
problem-move-ambiguous = 着法有歧义
problem-move-out-of-turn = 还没轮到这一方走
problem-move-nothing-to-replace = 变着前面没有可替换的着法
problem-move-repeated = 回合号重复
problem-move-missing = 这个回合之前缺了一着
problem-move-mid-game = 棋谱从中途的回合开始，却没有起始局面

## FEN

problem-fen-ranks = 象棋的 FEN 有 10 行，国际象棋有 8 行，以“/”分隔，而这里有 { $ranks } 行
problem-fen-width = “{ $rank }”占了 { $found } 路，而{ $game }每行是 { $files } 路
problem-fen-letter = “{ $rank }”中的“{ $letter }”不是{ $game }的棋子

## Set-ups

problem-setup-empty = 棋盘上没有棋子
problem-setup-kings = 双方须各有一个将帅（王）
problem-setup-opposite-check = 不该走棋的一方正被将军
problem-piece =
    { $piece ->
        [K] 红帅
        [A] 红仕
        [B] 红相（白象）
        [N] 红（白）马
        [R] 红（白）车
        [C] 红炮
        [P] 红（白）兵
        [Q] 白后
        [k] 黑将
        [a] 黑士
        [b] 黑象
        [n] 黑马
        [r] 黑车
        [c] 黑炮
        [q] 黑后
       *[p] 黑卒（兵）
    }
problem-setup-misplaced = { problem-piece }不可能走到 { $square }
problem-setup-too-many = { problem-piece }的数量超过一副棋所有
