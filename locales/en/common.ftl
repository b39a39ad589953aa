### Words that many messages share.

common-language = English
common-unknown-language = `{ $tag }` is not en, zh-CN or zh-TW
common-comma = { ", " }
common-games =
    { $count } { $count ->
        [one] game
       *[other] games
    }
common-game =
    { $game ->
        [xiangqi] xiangqi
       *[chess] chess
    }
common-side =
    { $side ->
        [Red] Red
        [White] White
       *[Black] Black
    }
common-verbatim = { $text }
common-clauses = { $first }; { $second }
common-nobody = Nobody is called { $name }
common-nobody-but = Nobody is called { $name }. The nearest names are: { $names }
