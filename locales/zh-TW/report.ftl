### A report on a player.

report-summary = { $games }，{ $won }勝 { $drawn }和 { $lost }負，得分率 { $score }
report-without-result = { $count } 局結果不詳
report-period = { $years } 年：{ $summary }
report-aside = { $what }（{ $figures }）
report-figures = { $games }，{ $score }
report-method = 勝負與得分率均按該棋手計。重複的棋譜只算一局，殊途同歸的局面合併統計。
report-only = 只統計符合以下條件的對局：{ $conditions }
report-mirrors = 左右對稱的著法合併統計；佈局名稱中的左右，以首著走在右側為準。
report-namesakes = 統計中還包括同樣符合該名字的：{ $names }
report-chart = 歷年局數與得分率
report-won = 勝
report-drawn = 和
report-drew = 和
report-lost = 負
report-against = 對 { $opponent } 的戰績
report-meetings = 執{ $side }：{ $summary }。
report-no-meetings = 雙方沒有交手紀錄。
report-with = 執{ $side }
report-repertoire = 常用著法
report-lately = 近期變化
report-too-few-dated = 有日期的對局太少，無法比較。
report-no-change = { $recent } 年的佈局選擇與 { $earlier } 年相比沒有明顯變化。
report-new = ▲ 新採用
report-dropped = ▼ 不再出現
report-more-often = ▲ 增多
report-less-often = ▼ 減少
report-worst-lines = 薄弱變例
report-weak-lines = { $enough } 局以上、得分率比平均的 { $usual } 低得最多的變例。
report-no-weak-lines = { $enough } 局以上的變例中，沒有得分率明顯偏低的。
report-then = 續著
report-recent = 最近對局

## The comment on a novelty

report-novelty = 新著。
report-known = { $comment }已有著法：{ $known }。
report-compare = { $comment }參考：{ $game }。

## A sheet of positions

report-sheet = 習題
report-to-move = { $side }方先行
report-solutions = 著法
