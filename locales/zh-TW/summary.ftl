### What a run of the indexer did.

summary-stored = 從 { $files } 個檔案存入 { $games } 局
summary-unchanged = 未變動：{ $files } 個檔案
summary-moved = 已移動：{ $files } 個檔案
summary-moved-games = 在其他檔案中找到：{ $games } 局
summary-kept-out = 未收入：你刪除過的 { $games } 局
summary-restored = 已恢復：刪除過的 { $games } 局
summary-left-out = 未收錄：{ $games } 局
summary-corrected = 已更正：{ $games } 局
summary-skipped = 已略過：{ $files } 個沒有棋譜的檔案
summary-missing = 仍保留：{ $games } 局，原檔案中已經沒有
summary-gone = 已不存在：{ $files } 個檔案
summary-deleted = 已刪除：{ $games } 局
summary-spared = 仍保留：{ $path } 的 { $games } 局，{ $doubt }
summary-empty-folder = 那裡現在找不到任何棋譜，可能是磁碟沒有接上
summary-broken-file = 該檔案未能完整讀取
summary-problems = 問題：{ $problems } 處（殘缺 { $damaged } 局，未能收錄 { $rejected } 局）
