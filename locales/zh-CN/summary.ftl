### What a run of the indexer did.

summary-stored = 从 { $files } 个文件存入 { $games } 局
summary-unchanged = 未变动：{ $files } 个文件
summary-moved = 已移动：{ $files } 个文件
summary-moved-games = 在其他文件中找到：{ $games } 局
summary-kept-out = 未收入：你删除过的 { $games } 局
summary-restored = 已恢复：删除过的 { $games } 局
summary-left-out = 未收录：{ $games } 局
summary-corrected = 已更正：{ $games } 局
summary-skipped = 已跳过：{ $files } 个没有棋谱的文件
summary-missing = 仍保留：{ $games } 局，原文件中已经没有
summary-gone = 已不存在：{ $files } 个文件
summary-deleted = 已删除：{ $games } 局
summary-spared = 仍保留：{ $path } 的 { $games } 局，{ $doubt }
summary-empty-folder = 那里现在找不到任何棋谱，可能是磁盘没有接上
summary-broken-file = 该文件未能完整读取
summary-problems = 问题：{ $problems } 处（残缺 { $damaged } 局，未能收录 { $rejected } 局）
