### The help. `help-COMMAND-OPTION` is used where there is one, and `help-option-OPTION` otherwise.
### Lines are wrapped only at spaces, so keep Chinese clauses short.

help-usage = 用法:
help-options = { "[选项]" }
help-examples = 示例:
help-env = { $help } [环境变量：{ $name }]
help-default = { $help } [默认：{ $value }]
help-choices = { $help } [可选：{ $values }]

## Headings

help-heading-commands = 命令
help-heading-arguments = 参数
help-heading-options = 选项
help-heading-position = 局面
help-heading-players = 棋手
help-heading-game = 对局
help-heading-record = 棋谱记录
help-heading-output = 输出
help-heading-training-sets = 训练数据
help-heading-everywhere = 通用

## The names of values

help-value-command = 命令
help-value-file = 文件
help-value-file-html = 文件.html
help-value-path = 路径
help-value-n = N
help-value-fen = FEN
help-value-moves = 着法
help-value-pieces = 棋子
help-value-name = 名称
help-value-game = 棋种
help-value-text = 文字
help-value-date = 日期
help-value-result = 结果
help-value-speed = 用时
help-value-ids = 编号
help-value-id = 编号
help-value-test = 条件
help-value-filter-text = 条件=内容
help-value-encoding = 编码
help-value-notation = 记谱法
help-value-format = 格式
help-value-rows = 单位
help-value-names = 名称
help-value-size = 大小
help-value-share = 比例
help-value-range = 范围
help-value-by = 依据
help-value-side = 一方
help-value-numbers = 序号
help-value-name-text = 标签=内容
help-value-query = 查询
help-value-shell = SHELL
help-value-lang = 语言

## Options of many commands

help-qiku = 为大量象棋、国际象棋棋谱建库，并可搜索、导出
help-help = 显示这段帮助，或某个命令的帮助
help-option-help = 显示帮助
help-option-version = 显示版本
help-option-lang = en、zh-CN 或 zh-TW [环境变量：QIKU_LANG] [默认：跟随系统]
help-option-db = 数据库
help-option-threads = 使用的线程数 [默认：全部]
help-option-paths = 文件、文件夹或压缩包；- 表示标准输入
help-option-encoding = 文件的编码，自动识别有误时才需指定： gbk、big5、windows-1251 等
help-option-strict = 只要有问题就算失败
help-option-sort = 排序依据；日期、等级分和着数从大到小
help-option-reverse = 倒序排列
help-option-limit = 最多这么多局
help-option-output = 文件名；写成“文件夹/”则每局一个文件 [默认：标准输出]
help-option-force = 覆盖已有的文件
help-option-keep-folders = 配合“-o 文件夹/”：保留原来的文件夹结构，并以标题作文件名
help-option-format = { "[" }默认：按 -o 的扩展名，否则为 pgn]
help-option-notation = 记谱法
help-option-rows = jsonl、csv 或 parquet 中每行是一局还是一个局面
help-option-columns = 这些行包含的列，例如 fen,move,mover_elo
help-option-output-encoding = utf-8、gbk、gb18030、big5 等
help-option-lossy = 编码中没有的字写作 ?，并列出这些字
help-option-no-comments = 不含注释和评注符号
help-option-no-variations = 不含变着
help-export-no-own-notes = 不含你自己加的笔记，保留文件原有的注释
help-option-mark = 在匹配的那一着加上注释
help-option-from-match = 每局从匹配的局面开始，作为起始局面
help-option-before = 再提前这么多步开始
help-option-merge = 把起始局面相同的棋局合并成一棵树，保留全部着法和注解
help-option-shuffle = 打乱习题纸上题目的顺序，顺序由 --seed 决定
help-option-hide-captions = 习题纸上只在答案里写棋局名称
help-option-add-opening = 为标签中没有布局的对局补上布局编号和名称
help-option-split = 拆成若干个带序号的文件，每个不超过此大小，如 500MB
help-option-sample = 只抽取这个比例的对局，如 0.1 或 10%
help-option-sample-positions = 只抽取这个比例的局面
help-option-seed = 随机种子，换一个即抽出另一批
help-option-plies = 只取走了这么多着的局面：16、10-40 或 60-
help-option-distinct = 每个局面只保留一次：用于局面行，或配合 --from-match 用于每局的起始局面

## Filters

help-option-fen = 出现过这个局面，不论行棋次序
help-option-moves = 出现过这些着法走成的局面；从 --fen 或初始局面走起
help-option-line = 开局恰好是这些着法
help-option-sequence = 棋局中任意位置连续走出这些着法；? 代表任意一路或数字，* 代表任意一步，RxNc3 表示吃马
help-option-near = 与 --fen 或 --moves 的局面相比，最多这么多个棋子位置不同、缺少或多出
help-option-theme = 杀法或局面主题，例如 马后炮、greek-gift；`qiku themes` 列出全部
help-option-eval = 某一步的引擎评分（以兵为单位），例如 '>=3'；指定棋手时按其视角，否则按红方或白方
help-option-then = 从其他条件匹配的局面走出这些着法
help-option-within = --then 的着法之前最多可以隔这么多步
help-option-mate-in = 以必胜的 N 步杀终局：最多 3 步，象棋连将杀最多 5 步
help-option-not = 排除符合某个条件的棋局，例如 event=快棋
help-option-pattern = 棋形，如 "Ce2 nc7"；? 表示任一纵线或横线，! 表示没有此子，. 表示空位
help-option-material = 恰好是这些子力："KRP v KAABB" 或 "炮高兵 v 士象全"；P* 表示任意个
help-option-lasting = 该局面再保持这么多着，或直到终局
help-option-mate = 主线以将死结束
help-option-mirror = 象棋：也找左右对称的局面
help-option-either-colour = 也找双方互换的局面
help-option-variations = 也在变着中查找
help-option-player = 任一方棋手，简体、繁体、拼音均可；“=姓名”只认这一种写法
help-option-opponent = 对手
help-option-red = 红方或白方棋手 [别名：--white]
help-option-black = 黑方棋手
help-option-not-player = 排除这位棋手
help-option-min-elo = 双方等级分都不低于此数
help-option-max-elo = 双方等级分都不高于此数
help-option-game = xiangqi（象棋）或 chess（国际象棋）
help-option-event = 赛事名称或标题中的文字
help-option-site = 地点中的文字
help-option-from = 不早于此日期：1999、1999-05 或 1999-05-22
help-option-to = 不晚于此日期
help-option-result = 1-0、0-1、1/2-1/2 或 *
help-option-opening = 布局名称中的文字，或编号、编号的开头、范围，如 B20-B99
help-option-speed = 用时类别：ultrabullet、bullet、blitz、rapid、classical 或 correspondence
help-option-min-plies = 主线至少这么多着（一方走一步为一着）
help-option-max-plies = 主线至多这么多着
help-option-id = 这些编号的记录：7,12 或 @文件，- 表示标准输入
help-option-source = 来源文件或文件夹；搜索时也可只写名称的一部分
help-option-tag = “标签=部分内容”、“标签==完整内容”、“标签!=完整内容”， 或用 <、<=、>、>= 比较数字和日期
help-option-comment = 注释中的文字
help-option-intact = 排除残缺的棋谱
help-option-unique = 合并重复棋谱，每局只算一次
help-option-superseded = 只要在文件中已被更正的棋谱的旧版本
help-option-missing = 只要原文件中已经没有的记录
help-option-list = 这个清单里的对局和局面，按清单的顺序

## qiku index

help-index = 把文件、文件夹和压缩包中的棋谱读入数据库
help-index-prune = 删除已确认不在这些路径下的文件中的棋谱
help-index-reread = 未改动的文件也重新读取，并重新判断编码
help-index-restore = 恢复这些文件中被删除过的棋局
help-index-json = 以 JSON 输出摘要
help-index-no-filters = 忘掉这些文件入库时用的筛选条件，补入其余棋谱

## qiku search

help-search = 列出符合条件的对局
help-search-count = 只显示符合条件的记录数
help-search-notation = 匹配的那一着用哪种记谱法
help-search-json = 每局输出一行 JSON

## qiku explore

help-explore = 列出某局面下走过的着法及其胜负
help-explore-copies = 重复棋谱也分别计数
help-explore-depth = 显示这么多着深的变化树
help-explore-limit = 每个局面最多列出这么多种着法 [默认：全部，变化树的深处为 3]
help-option-min-games = 只要至少在这么多局中走过的着法
help-explore-json = 输出 JSON

## qiku openings

help-openings = 按布局统计局数和得分率
help-openings-by = 每行代表什么：大类、编号或具体变例
help-openings-limit = 最多这么多行；指定棋手时，先后手分别计算
help-openings-json = 输出 JSON，每项一行

## qiku report

help-report = 备战对手：常用布局、近期变化、薄弱变例和最近对局
help-report-note = --player 指定要研究的棋手，--opponent 加上两人的交手记录。
help-report-output = 写成可打印的网页，带棋图和图表
help-report-force = 文件已存在则覆盖
help-report-json = { help-explore-json }

## qiku novelty

help-novelty = 找出对局从哪一着起脱谱
help-novelty-note = 用文件、--moves 或 --id 指定对局；其他筛选条件决定哪些对局算作已有实战。
help-novelty-paths = 存放对局的文件、文件夹或压缩包；也可改用 --moves 或 --id
help-novelty-output = 把对局写入此文件，新着处加上注释
help-novelty-force = { help-report-force }
help-novelty-json = 输出 JSON，每局一行
help-novelty-variations = 对棋局的每条变着都给出结果，而不只是主线
help-themes = 列出 --theme 可用的主题及其定义
help-themes-game = 只列出象棋或国际象棋的主题
help-themes-json = 输出 JSON，每行一个主题

## qiku book

help-book = 把符合条件的对局合并成开局库
help-book-output = 开局库：.bin（Polyglot）、.obk、.epd，或合成一棵棋谱树的 .pgn、.xqf
help-book-force = { help-report-force }
help-book-depth = 每局取前多少着
help-book-side = 只收这一方的着法

## qiku show

help-show = 显示一局棋及其棋盘
help-show-id = 棋谱编号，见 search 的结果
help-show-ply = 显示走了这么多着之后的棋盘；0 为起始局面 [默认：终局]
help-show-flip = 黑方在下
help-show-svg = 只把棋盘画成 SVG，写到标准输出或新文件

## qiku export

help-export = 导出符合条件的对局

## qiku convert

help-convert = 不经数据库，直接转换文件中的棋谱

## qiku players

help-players = 列出棋手及其姓名的各种写法，或指明哪些名字是同一人
help-players-name = 只列出这个名字能找到的棋手
help-players-join = 指明两个名字是同一人，此后以第一个为准
help-players-split = 撤销合并，或指明某个名字不是另一人的简称或拼音
help-players-suggest = 列出可能是同一人的姓名，涉及棋局多的排在前面
help-players-accept = 合并这些序号的建议，如 1-20,23
help-players-reject = 不再提出这些序号的建议
help-players-import = 按 Scid 的姓名拼写文件合并别名
help-players-limit = 最多这么多项
help-option-json = 每项输出一行 JSON

## qiku copies

help-copies = 列出有重复棋谱的对局，或自行指定哪些算重复
help-copies-join = 指明两份记录是同一局
help-copies-split = 指明这份记录不与任何记录重复
help-copies-conflicts = 只列出各份棋谱的棋手、日期或结果不一致的对局
help-copies-json = { help-search-json }

## qiku edit

help-edit = 更正标签，不改动原文件
help-edit-set = 把符合条件的记录的某个标签改成此内容
help-edit-revert = 撤销对符合条件的记录所做的全部修改
help-edit-undo = 撤销最近一次 --set 或 --revert
help-edit-save = 把全部修改、删除、合并、拆分和否决写入新的文本文件；- 表示标准输出
help-edit-apply = 应用 --save 保存的文件
help-history = 列出做过的修改、删除、合并和拆分
help-history-clear = 清空列表，使删除不可撤销并释放其空间
help-history-all = 已撤销和已清空的操作也一并列出
help-history-limit = { help-players-limit }
help-undo = 撤销最近一项操作，或指定的一项
help-undo-id = 操作在 `qiku history` 中的编号
help-note = 列出、添加或删除你对一局棋的笔记；不改动棋谱文件
help-note-id = 棋谱的编号
help-note-ply = 笔记写在主线的第几着上；默认写在开头
help-note-variation = 从那里接着走这些着法，成为一路变着
help-note-comment = 对最后一着的评注；留空即删除
help-note-glyph = 这一着的评注符号：! ? !! ?? !? ?! 或编号；0 即删除
help-note-delete = 删除你在这一着上的笔记，或从这一着起的变着
help-note-merge = 并入这局棋另一份棋谱里的评注、符号和变着
help-list = 查看或修改对局和局面的清单
help-list-name = 清单名称；不填则列出全部清单
help-list-add = 加入符合条件的对局；条件查到某一着时，加入那个局面
help-list-ply = 改为加入第几着之后的局面
help-list-before = 加入查到的局面之前几着的局面
help-list-limit = 最多加入几项
help-list-sort = 按此顺序加入
help-list-remove = 移出这些序号的项，如 2,5
help-list-move-item = 把第一个序号的项挪到第二个序号
help-list-rename = 把清单改成这个名字
help-list-delete = 删除清单；棋谱保留
help-add = 录入一局棋：存为数据库旁边的 PGN 文件，并输出其编号
help-add-file = 存有这局棋的文件
help-add-moves = 这局棋的着法，任何记谱法均可
help-add-fen = 起始局面
help-add-set = 给它加上标签，如 Red=李华
help-option-yes = 不再询问

## qiku problems

help-problems = 列出未能读取的内容及原因
help-problems-skipped = 改为列出因没有棋谱而跳过的文件
help-problems-dismiss = 不再列出这些问题；棋谱保持原样

## qiku stats

help-stats = 统计数据库的内容
help-stats-json = 输出 JSON，含每一年的局数

## qiku check

help-check = 检查数据库及其索引
help-check-repair = 先从原文件重读损坏的记录，并重建索引

## qiku remove

help-remove = 删除符合条件的记录，删除前会询问

## qiku sql

help-sql = 运行只读的 SQL 查询
help-sql-note = 视图：games、tags、moves。函数：positions(ID)、games_at(FEN)。
help-sql-query = 一条 SQL 语句
help-sql-json = 每行结果输出一行 JSON

## qiku serve

help-serve = 在浏览器中走子查谱
help-serve-paths = 要入库的文件和文件夹；入库期间网页照常可用
help-serve-port = 本机的端口；0 表示任选一个空闲的
help-serve-open = 在浏览器中打开网页
help-serve-read-only = 不允许对数据库做任何改动

## qiku completions

help-completions = 输出 shell 的命令补全脚本
help-completions-shell = 哪一种 shell

## qiku man

help-man = 输出 man 手册页
