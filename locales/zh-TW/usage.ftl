### Command lines that make no sense. The English is that of clap, the parser.

usage-error = 錯誤：
usage-error-line = { $label }{ $text }
usage-more = 詳細說明請用 --help 查看。
usage-unknown-argument = 無法識別的參數「{ $argument }」
usage-unknown-command = 沒有「{ $command }」這個指令
usage-required = 缺少下列必需的參數：
usage-repeated = 「{ $argument }」只能指定一次
usage-conflict = 「{ $argument }」不能與「{ $other }」同時使用
usage-no-value = 「{ $argument }」後面缺少值
usage-invalid-value = 「{ $argument }」的值不能是「{ $value }」
usage-invalid-because = { usage-invalid-value }：{ $cause }
usage-extra-value = 「{ $argument }」多了一個值「{ $value }」
usage-value-count = 「{ $argument }」需要 { $wanted } 個值，卻給了 { $given } 個
usage-not-utf8 = 參數中有不是 UTF-8 編碼的文字
usage-choices = { "[" }可選：{ $values }]
usage-similar = 提示：是否要用「{ $words }」？
usage-as-value = 提示：要把「{ $argument }」當作值，請寫成「-- { $argument }」

## Values that cannot be read

usage-number = 請寫成 20 這樣的整數
usage-number-between = 請給出 { $least } 至 { $most } 之間的整數
usage-size = 請寫成 500MB 這樣的大小
usage-share = 請寫成 0.1 或 10% 這樣的比例
usage-range = 請寫成 16、10-40 或 60- 這樣的範圍
usage-name = 其中沒有文字
usage-suggestions = 請給出建議的序號，如 1-20,23
usage-tag = 請給出標籤及其內容，如 Result=1-0

## Options that do not go together

usage-no-filters = --no-filters 不能與篩選條件同時使用
usage-compressed = qiku 不能壓縮檔案；請去掉 -o，用管線把輸出交給壓縮程式
usage-book-extension = .{ $extension } 是開局庫檔案，請用 `qiku book` 產生
usage-unwritten = qiku 不能寫 .{ $extension } 檔案；請改用以 .pgn 或 .xqf 結尾的檔名，或指定 --format
usage-not-text = { $format } 不是文字格式；請用 -o 指定檔案
usage-book-name = 開局庫的檔名須以 .bin（Polyglot）、.obk、.epd、.pgn 或 .xqf 結尾
usage-no-suggestion = 沒有第 { $number } 條建議；`qiku players --suggest` 共列出 { $count } 條
usage-accepted-rejected = 第 { $number } 條建議同時出現在 --accept 和 --reject 中
usage-copies-filters = --join 和 --split 只接受棋譜編號，不能帶篩選條件
usage-edit-filters = 篩選條件只能配合 --set 和 --revert 使用
usage-fen = --fen：{ $cause }
usage-novelty-position = 尋找的是每局棋自己的局面；請去掉 --pattern 和 --material，--fen 只能配合 --moves 使用
usage-novelty-games = 請只用一種方式指定對局：檔案、--moves 或 --id
usage-novelty-typed-variations = --moves 只接受一條著法線；帶變著的棋譜請放在檔案裡
usage-being-read = { $path } 是正在讀取的檔案，不能覆寫
usage-novelty-name = -o 的檔名須以 .pgn、.txt 或 .xqf 結尾
usage-report-name = 報告是 HTML 網頁；請用以 .html 結尾的檔名，再從瀏覽器列印
