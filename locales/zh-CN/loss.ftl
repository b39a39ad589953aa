## What an export had to change or leave out

loss-notation = { $asked } 不是{ $game }的记谱法，已改用 { $used }
loss-character = { $encoding } 编码里没有“{ $character }”，已写作“?”
loss-control-in-comment = 注释中的控制字符已写作“?”
loss-control-in-tag = 标签中的控制字符已写成“\u001b”的形式
loss-brace-in-comment = 注释中的“{ "}" }”已写作“)”
loss-unpaired-bracket = 注释中不成对的括号已改为全角，否则 ElephantEye 会丢掉其后的着法
loss-tag-in-comment = 注释中会被当作新一局开头的“[”已写作“(”
loss-long-comment = 过长的注释已分成多行
loss-quoted-field = 标签或注释中 DhtmlXQ 字段的“[”已写作“(”
loss-tag-name = 标签 { $old } 已改名为 PGN 允许的 { $new }
loss-line-break-in-tag = 标签中的换行已改为空格
loss-tag = { $format } 没有存放标签 { $name } 的字段
loss-tag-end = 标签 { $name } 已截短到 xqf 能容纳的 { $bytes } 字节
loss-glyphs = { $format } 没有评注符号，已改写成注释
loss-comment-place = 变着之前的注释已移到变着的第一着之后
loss-widened = dhtmlxq 会误读的“{ $character }”已改为全角
loss-formula = 会被表格软件当作公式的单元格，前面已加上“'”
