### What the commands say.

cli-panic = qiku：内部错误：{ $panic }
cli-panic-advice = 已存入的棋谱不受影响。请运行 `qiku check`；如果检查无误，这就是程序的缺陷，欢迎反馈。

## Counts

cli-games = { $count } 局
cli-records = { $count } 份记录
cli-files = { $count } 个文件
cli-players = { $count } 位棋手
cli-suggestions = { $count } 条建议
cli-openings = { $count } 种布局
cli-problems = { $count } 处问题
cli-skipped-files = 跳过了 { $count } 个文件
cli-total = 共 { $all }
cli-first-of = 共 { $all }，只列出前 { $shown } 项；可用 --limit 多看一些

## Progress

cli-waiting = 另一个 qiku 正在写入这个数据库，等待它结束
cli-waiting-for = 另一个 qiku（进程 { $process }）正在写入这个数据库，等待它结束
cli-rate = { $games } 局，每秒 { $rate } 局
cli-time-left = { $bar }  还需 { $time }
cli-upgrading = 正在升级数据库 { $bar }

## Reading files

cli-indexed = { $stored }，用时 { $seconds } 秒
cli-encodings = 编码：{ $encodings }
cli-left-out = { $change }，不符合筛选条件；这些条件一直有效，直到用 --no-filters 取消
cli-corrected = { $change }；旧版本保留到 --prune 为止，可用 `qiku search --superseded` 查看
cli-skipped = { $change }；可用 `qiku problems --skipped` 查看
cli-missing = { $change }；加上 --prune 可删除
cli-gone = { $change }，其中的棋谱仍保留；加上 --prune 可删除
cli-kept-out = { $change }；加 --restore 可恢复
cli-deleted = { $change }；可用 `qiku undo` 撤销，或用 `qiku history --clear` 释放空间
cli-to-delete = 要删除请运行：{ $command }
cli-more-spared = 仍保留：另外 { $count } 个路径的棋谱；可用 --json 查看全部
cli-see-problems = 可用 `qiku problems` 查看
cli-index-for-problems = 用 `qiku index` 入库后，可用 `qiku problems` 查看全部
cli-unreadable = 无法读取：{ $failure }
cli-unreadable-paths = 有 { $count } 个路径无法读取
cli-strict = 指定了 --strict，而文件中有 { cli-problems }
cli-problem-in-game = 棋谱 { $id }：{ $problem }
cli-problem-rejected = 未能收录：{ $problem }

## Searching

cli-names-matched = 匹配的棋手：{ $names }
cli-more-names = { cli-names-matched }，另有 { $more } 个名字，可用 `qiku players 姓名` 查看
cli-no-such-tag = 没有任何记录带有 { $name } 标签
cli-damaged = { $result } 残缺
cli-start = 起始局面
cli-undated = 另有 { cli-games }没有日期，未计入
cli-with-copies = { $total }。其中有 { $count } 份重复棋谱，可用 --unique 合并
cli-all = 合计
cli-scores-for = 得分率按 { $player } 计。
cli-scores-for-mover = 得分率按走这一着的一方计。
cli-scores-for-first = 胜负与得分率按先手方计。
cli-no-opening = 未计入：{ cli-games }，不是从初始局面开始或没有着法

## One game

cli-to-move = 轮到{ $side }方走：{ $fen }
cli-game-from = 棋谱 { $id }，来自 { $source }
cli-opening = 布局：{ $opening }
cli-themes = 主题：{ $themes }
cli-theme-at = { $theme }（第 { $ply } 着）
cli-inferred = { $fact }：{ $value }（取自{ $origin }）
cli-from-title = 标题
cli-from-event = 赛事名称
cli-from-heading = 着法前面的文字
cli-from-file-name = 文件名
cli-edited-tag = { $name }：{ $value }（已修改）
cli-damage = 残缺：{ $problem }
cli-after-ply = 第 { $ply } 着之后（共 { $plies } 着）：

## Novelties and reports

cli-game-caption = 对局 { $id }：{ $caption }
cli-no-novelty = 没有新着：每个局面都在别的对局中出现过。
cli-novelty = 新着：{ $played }（第 { $ply } 着），此前的局面另见于 { $count } 局
cli-compare = 参考棋谱 { $id }：{ $game }
cli-skipped-game = 已跳过：{ $problem }
cli-no-game-read = 没有读到任何棋谱
cli-wrote-report = 已根据 { $player } 的 { cli-games }棋生成报告：{ $path }
cli-namesakes = 注意：这个名字还匹配另外 { $count } 位棋手，可用 `qiku players 姓名` 查看

## Writing

cli-wrote = 已把 { cli-games }写入 { $path }
cli-wrote-pieces = 已把 { cli-games }写入 { $files }，以 { $path } 加序号命名
cli-nothing-to-write = 没有可写出的棋谱
cli-repeated-starts = 有 { $count } 局的起始局面与前面的重复，已略去
cli-loss = 注意：{ $loss }（共 { cli-games }，第一局是棋谱 { $first }）
cli-positions = { $count } 个局面
cli-moves-in = { $positions }、{ $count } 着
cli-wrote-book = 已把 { $count } 局{ $game }的 { $contents }写入 { $path }
cli-unwritable-keys = 注意：有 { cli-positions }的键值 OBK 无法存放

## Players and copies

cli-evidence = { cli-games }的重复棋谱，如 { $example }
cli-names-alike = 名字相近
cli-how-to-accept = 可用 `qiku players --accept 1-5,8 --reject 6` 按序号合并或否决，其余建议随后重新编号
cli-joined = { $other } 已并入 { $person }
cli-rejected-join = 不再建议合并 { $other } 和 { $person }
cli-how-to-split = 可用 `qiku players --split 姓名` 撤销合并
cli-person-apart = { $name } 已单独算作一人
cli-joined-spellings = 已合并 { $count } 种写法
cli-mirrored = 左右对称
cli-comments = { $count } 条注释
cli-variation-plies = 变着 { $count } 着
cli-copies = 棋谱 { $id } 有 { cli-records }
cli-copies-disagree = { cli-copies }，不一致之处：{ $conflicts }
cli-conflict =
    { $fact ->
        [red] 先手棋手
        [black] 后手棋手
        [date] 日期
       *[result] 结果
    }
cli-now-copies = 棋谱 { $one } 与 { $other } 已算作同一局
cli-now-apart = 棋谱 { $id } 已不再算作重复棋谱

## Changes

cli-in-more-files = 在另外 { $count } 个文件中
cli-to-remove = 删除 { $records }
cli-games-in-records = 这是 { $count } 局棋的 { $records } 份棋谱
cli-to-edit = 修改 { $records }
cli-to-revert = 还原 { $records }
cli-needs-yes = 这会{ $change }；确定的话请加上 --yes
cli-confirm = 即将{ $change }，原文件不受影响。是否继续？[y/N]
cli-nothing-changed = 未作任何改动
cli-removed = 已删除 { cli-records }
cli-removed-undo = { cli-removed }；可用 `qiku undo` 撤销
cli-source-is-path = 这里的 --source 须是文件或文件夹的路径，不能只写名称的一部分
cli-edited = 已修改 { cli-records }
cli-edited-undo = { cli-edited }；可用 `qiku edit --undo` 撤销
cli-reverted = 已还原 { cli-records }
cli-undone = 已撤销最近一次修改，涉及 { cli-records }
cli-save-exists = { $path } 已存在；请换一个文件名，或先把它移走
cli-corrections = { $count } 项修改
cli-saved = 已保存 { cli-corrections }
cli-applied = 已应用 { cli-corrections }
cli-corrections-waiting = 待生效：{ cli-corrections }，相应棋谱入库后即生效
cli-actions = { $count } 项操作
cli-record = 记录 { $id }
cli-did-edit = 修改了 { $which }：{ $tags }
cli-did-revert = 还原了 { $which }
cli-did-remove = 删除了 { $which }
cli-did-prune = 清理了 { $which }
cli-did-restore = 恢复了 { $which }
cli-did-join-players = 合并了 { $count } 个姓名：{ $names }
cli-did-reject-joins = 否决了 { $count } 条建议：{ $names }
cli-did-split-player = 把 { $name } 分为另一人
cli-did-join-copies = 把记录 { $one } 和 { $other } 并为一局
cli-did-split-copy = 把记录 { $one } 分为单独一局
cli-state-undone = 已撤销
cli-state-final = 不可撤销
cli-took-back = 已撤销操作 { $id }：{ $what }
cli-history-cleared = 删除已不可撤销。修改和合并仍然有效，删除过的棋局也不会再收入
cli-damaged-action = 操作 { $id } 已损坏，损坏的部分不会列入；`qiku check --repair` 可将其移出

## The database

cli-stats-games = { cli-games }，来自 { $records }（残缺 { $damaged } 份），共 { $plies } 着
cli-stats-files = { $files }（跳过 { $skipped } 个），{ $problems }
cli-stats-size = 数据库 { $path }，{ $size }
cli-decade = { $year } 年代
cli-unknown-year = 不详
cli-restored = 已从原文件重读 { $count } 份损坏的记录
cli-set-aside = 棋谱 { $id } 已损坏，原文件中也已没有这一局。其原始数据保存在 set_aside 表中
cli-action-set-aside = 操作 { $id } 已损坏，损坏的部分不再生效。其原始数据保存在 actions_set_aside 和 targets_set_aside 表中
cli-actions-lost = 有 { cli-actions }无法修复；请重新操作，或用 `qiku edit --apply` 应用保存过的文件
cli-index-rebuilt = 索引已重建
cli-sound = 数据库完好
cli-rest-sound = 数据库的其余部分完好
cli-faults-found = 发现 { $count } 处损坏；`qiku check --repair` 可按原文件修复数据库
cli-faults-left = 仍有 { $count } 处损坏；请恢复备份，或另建数据库，再用 `qiku edit --save` 和 `--apply` 把修改带过去
cli-serving = 网页地址：{ $address } （按 Ctrl-C 停止）
cli-port-in-use = 无法监听端口 { $port }：{ $cause }；请用 --port 另选一个
