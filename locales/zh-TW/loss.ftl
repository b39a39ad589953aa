## What an export had to change or leave out

loss-notation = { $asked } 不是{ $game }的記譜法，已改用 { $used }
loss-character = { $encoding } 編碼裡沒有「{ $character }」，已寫作「?」
loss-control-in-comment = 註解中的控制字元已寫作「?」
loss-control-in-tag = 標籤中的控制字元已寫成「\u001b」的形式
loss-brace-in-comment = 註解中的「{ "}" }」已寫作「)」
loss-unpaired-bracket = 註釋中不成對的括號已改為全形，否則 ElephantEye 會丟掉其後的著法
loss-tag-in-comment = 註解中會被當作新一局開頭的「[」已寫作「(」
loss-long-comment = 過長的註解已分成多行
loss-quoted-field = 標籤或註解中 DhtmlXQ 欄位的「[」已寫作「(」
loss-tag-name = 標籤 { $old } 已改名為 PGN 允許的 { $new }
loss-line-break-in-tag = 標籤中的換行已改為空格
loss-tag = { $format } 沒有存放標籤 { $name } 的欄位
loss-tag-end = 標籤 { $name } 已截短到 xqf 能容納的 { $bytes } 位元組
loss-glyphs = { $format } 沒有評註符號，已改寫成註解
loss-comment-place = 變著之前的註解已移到變著的第一著之後
loss-widened = dhtmlxq 會誤讀的「{ $character }」已改為全形
loss-formula = 會被試算表軟體當作公式的儲存格，前面已加上「'」
