### Notes, lists and new games, and problems that a user has dismissed.

own-did-dismiss = 忽略了 { $count } 处问题，出自 { $files }
own-dismissed = 已忽略 { $count } 处问题。`qiku undo` 可以恢复
