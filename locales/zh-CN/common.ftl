### Words that many messages share.

common-language = 简体中文
common-unknown-language = “{ $tag }”不是 en、zh-CN 或 zh-TW
common-comma = 、
common-games = { $count } 局
