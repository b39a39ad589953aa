### Command lines that make no sense. The English is that of clap, the parser.

usage-error = 错误：
usage-error-line = { $label }{ $text }
usage-more = 详细说明请用 --help 查看。
usage-unknown-argument = 无法识别的参数“{ $argument }”
usage-unknown-command = 没有“{ $command }”这个命令
usage-required = 缺少下列必需的参数：
usage-repeated = “{ $argument }”只能指定一次
usage-conflict = “{ $argument }”不能与“{ $other }”同时使用
usage-no-value = “{ $argument }”后面缺少值
usage-invalid-value = “{ $argument }”的值不能是“{ $value }”
usage-invalid-because = { usage-invalid-value }：{ $cause }
usage-extra-value = “{ $argument }”多了一个值“{ $value }”
usage-value-count = “{ $argument }”需要 { $wanted } 个值，却给了 { $given } 个
usage-not-utf8 = 参数中有不是 UTF-8 编码的文字
usage-choices = { "[" }可选：{ $values }]
usage-similar = 提示：是否要用“{ $words }”？
usage-as-value = 提示：要把“{ $argument }”当作值，请写成“-- { $argument }”

## Values that cannot be read

usage-number = 请写成 20 这样的整数
usage-number-between = 请给出 { $least } 至 { $most } 之间的整数
usage-size = 请写成 500MB 这样的大小
usage-share = 请写成 0.1 或 10% 这样的比例
usage-range = 请写成 16、10-40 或 60- 这样的范围
usage-name = 其中没有文字
usage-suggestions = 请给出建议的序号，如 1-20,23
usage-tag = 请给出标签及其内容，如 Result=1-0

## Options that do not go together

usage-no-filters = --no-filters 不能与筛选条件同时使用
usage-compressed = qiku 不能压缩文件；请去掉 -o，用管道把输出交给压缩程序
usage-book-extension = .{ $extension } 是开局库文件，请用 `qiku book` 生成
usage-unwritten = qiku 不能写 .{ $extension } 文件；请改用以 .pgn 或 .xqf 结尾的文件名，或指定 --format
usage-not-text = { $format } 不是文本格式；请用 -o 指定文件
usage-book-name = 开局库的文件名须以 .bin（Polyglot）、.obk、.epd、.pgn 或 .xqf 结尾
usage-no-suggestion = 没有第 { $number } 条建议；`qiku players --suggest` 共列出 { $count } 条
usage-accepted-rejected = 第 { $number } 条建议同时出现在 --accept 和 --reject 中
usage-copies-filters = --join 和 --split 只接受棋谱编号，不能带筛选条件
usage-edit-filters = 筛选条件只能配合 --set 和 --revert 使用
usage-fen = --fen：{ $cause }
usage-novelty-position = 查找的是每局棋自己的局面；请去掉 --pattern 和 --material，--fen 只能配合 --moves 使用
usage-novelty-games = 请只用一种方式指定对局：文件、--moves 或 --id
usage-novelty-typed-variations = --moves 只接受一条着法线；带变着的棋谱请放在文件里
usage-being-read = { $path } 是正在读取的文件，不能覆盖
usage-novelty-name = -o 的文件名须以 .pgn、.txt 或 .xqf 结尾
usage-report-name = 报告是 HTML 网页；请用以 .html 结尾的文件名，再从浏览器打印
