### A report on a player.

report-summary = { $games }，{ $won }胜 { $drawn }和 { $lost }负，得分率 { $score }
report-without-result = { $count } 局结果不详
report-period = { $years } 年：{ $summary }
report-aside = { $what }（{ $figures }）
report-figures = { $games }，{ $score }
report-method = 胜负与得分率均按该棋手计。重复的棋谱只算一局，殊途同归的局面合并统计。
report-only = 只统计符合以下条件的对局：{ $conditions }
report-mirrors = 左右对称的着法合并统计；布局名称中的左右，以首着走在右侧为准。
report-namesakes = 统计中还包括同样符合该名字的：{ $names }
report-chart = 历年局数与得分率
report-won = 胜
report-drawn = 和
report-drew = 和
report-lost = 负
report-against = 对 { $opponent } 的战绩
report-meetings = 执{ $side }：{ $summary }。
report-no-meetings = 双方没有交手记录。
report-with = 执{ $side }
report-repertoire = 常用着法
report-lately = 近期变化
report-too-few-dated = 有日期的对局太少，无法比较。
report-no-change = { $recent } 年的布局选择与 { $earlier } 年相比没有明显变化。
report-new = ▲ 新采用
report-dropped = ▼ 不再出现
report-more-often = ▲ 增多
report-less-often = ▼ 减少
report-worst-lines = 薄弱变例
report-weak-lines = { $enough } 局以上、得分率比平均的 { $usual } 低得最多的变例。
report-no-weak-lines = { $enough } 局以上的变例中，没有得分率明显偏低的。
report-then = 续着
report-recent = 最近对局

## The comment on a novelty

report-novelty = 新着。
report-known = { $comment }已有着法：{ $known }。
report-compare = { $comment }参考：{ $game }。

## A sheet of positions

report-sheet = 习题
report-to-move = { $side }方先行
report-solutions = 着法
