### Words that many messages share.

common-language = English
common-unknown-language = `{ $tag }` is not en, zh-CN or zh-TW
common-comma = { ", " }
common-games =
    { $count } { $count ->
        [one] game
       *[other] games
    }
