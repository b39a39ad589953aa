### Words that many messages share.

common-language = 繁體中文
common-unknown-language = 「{ $tag }」不是 en、zh-CN 或 zh-TW
common-comma = 、
common-games = { $count } 局
common-game =
    { $game ->
        [xiangqi] 象棋
       *[chess] 西洋棋
    }
common-side =
    { $side ->
        [Red] 紅
        [White] 白
       *[Black] 黑
    }
common-verbatim = { $text }
common-clauses = { $first }；{ $second }
common-nobody = 沒有名叫 { $name } 的棋手
common-nobody-but = 沒有名叫 { $name } 的棋手。相近的姓名有：{ $names }
