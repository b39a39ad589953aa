### The browser page.

page-game =
    { $game ->
        [xiangqi] 象棋
       *[chess] 国际象棋
    }
page-red =
    { $game ->
        [xiangqi] 红方
       *[chess] 白方
    }
page-notation-name =
    { $name ->
        [chinese] 炮二平五（简）
        [chinese-traditional] 馬８進７（繁）
        [wxf] WXF
        [vietnamese] Tiếng Việt
        [san] SAN
        [lan] LAN
        [figurine] 棋子符号
        [iccs] ICCS
        [uci] UCI
       *[other] { $name }
    }
page-black = 黑方
page-language = 语言
page-theme = 浅色或深色
page-notation = 记谱法

## The board

page-board = 棋盘。方向键选点，回车键提子或落子
page-first = 开局（Home）
page-back = 后退（←）
page-forward = 前进（→）
page-last = 终局（End）
page-flip = 翻转棋盘（F）
page-reset = 重新开始
page-moves = 着法
page-no-line = 在棋盘上走子，或从下表选择着法。
page-copy-fen = 复制 FEN
page-impossible = 此局面不合规则，无法走子：{ $reason }
page-settings = 设置
page-copied = 已复制
page-to-move = { $side }走棋
page-either-to-move = 不限哪方走
page-skip-to-filters = 跳到查找条件（/）
page-skip-to-games = 跳到对局列表
page-back-to-game = 返回对局
page-piece-xiangqi =
    { $letter ->
        [k] 将帅
        [a] 士
        [b] 象
        [n] 马
        [r] 车
        [c] 炮
       *[p] 兵卒
    }
page-piece-chess =
    { $letter ->
        [k] 王
        [q] 后
        [r] 车
        [b] 象
        [n] 马
       *[p] 兵
    }

## The explorer

page-move = 着法
page-game-count = 局数
page-draw = 和棋
page-total = 合计
page-no-result = 结果不详
page-share = 占比
page-score = 得分率
page-score-meaning = 所查棋手的得分率；未指定棋手时为走子一方的。和棋计半分
page-scores-of = { $name } 的战绩
page-both-colours = 不限
page-outcome-won = 胜
page-outcome-drawn = 和
page-outcome-lost = 负
page-games-end-here = 有 { page-counted }到此结束，没有续着
page-none-reach = 没有符合条件的对局走到此局面
page-none-from-start = 没有符合条件的对局从初始局面开始
page-total-set-ups = 列表里另有 { $count } 局不是从这个局面开始的。
page-total-near = 列表里另有 { $count } 局只是与这个局面相近。
page-total-ending = 有 { $count } 局到此结束。
page-total-copies = 同一局的几份棋谱在此着法不同时，每种着法各算一次。

## Setting up

page-set-up = 摆棋
page-set-up-hint = 点一枚棋子再点目标位置即可移动，也可以拖动。要添加棋子，先在上面选好，再点棋盘。
page-move-pieces = 移动棋子
page-erase = 移除棋子
page-clear-board = 清空棋盘
page-usual-start = 初始局面
page-as-pattern = 按棋形
page-pattern-hint = 列表显示这些棋子在这些位置上的对局，其余棋子不限。
page-exactly = 按完整局面
page-turn = 轮到
page-search-exactly = 搜索此局面

## The list of games

page-counted = { $count } 局
page-length = { $count } 着
page-with-copies = 其中重复棋谱 { $count } 份
page-names-matched = 匹配的棋手：{ $names }
page-sort = 排序
page-sort-newest = 最新在前
page-sort-oldest = 最早在前
page-sort-highest = 等级分最高
page-sort-lowest = 等级分最低
page-sort-longest = 着数最多
page-sort-shortest = 着数最少
page-sort-first = 最先入库
page-sort-last = 最后入库
page-no-games = 没有符合条件的对局
page-empty-library = 棋库中没有这种棋的对局
page-damaged = 残缺
page-pages = 翻页
page-turn-first = 第一页
page-turn-back = 上一页
page-turn-forward = 下一页
page-turn-last = 最后一页
page-undated = 另有 { $count } 局没有日期，未计入
page-remove-matches = 从棋库中删除这些棋谱…
page-add-games = 添加棋谱
page-hint-other-game = 改查{ $name }
page-hint-back = 退回一步
page-hint-any-position = 不限局面
page-hint-without = 去掉“{ $filter }”
page-no-hint = 只改一个条件仍然找不到。请多退几步，或清除筛选。
page-result-red =
    { $game ->
        [xiangqi] 红胜
       *[chess] 白胜
    }
page-result-draw = 和
page-result-black = 黑胜
page-result-unknown = { "*" }

## One game

page-close-game = 关闭对局（Esc）
page-explore-here = 从此局面查询
page-details = 详情
page-game-not-loaded = 这局棋没能打开。
page-source = 文件
page-damage = 棋谱残缺：{ $reason }
page-faulty-move = 第 { $ply } 着，{ $fault }：{ $side }{ $piece }从{ $from }走到{ $to }
page-point = { $file }路第 { $rank } 横线
page-tags-and-copies = 标签与重复
page-start = 起始局面
page-current-move = 当前着法
page-main-line = 回到主线
page-variation = 变着 { $move }
page-fork = 续着
page-fork-keys = 续着：↑ ↓ 选择，→ 走子
page-evaluation = 引擎评分
page-clock = 剩余 { $time }
page-glyph =
    { $meaning ->
        [good] 好棋
        [mistake] 错着
        [brilliant] 妙着
        [blunder] 败着
        [interesting] 值得注意
        [dubious] 疑问手
        [forced] 唯一的着法
        [level] 均势
        [unclear] 形势不明
        [red-slightly] { page-red }稍优
        [black-slightly] 黑方稍优
        [red-better] { page-red }占优
        [black-better] 黑方占优
        [red-wins] { page-red }胜势
        [black-wins] 黑方胜势
        [zugzwang] 迫移，无棋可走
        [space] 空间优势
        [development] 出子领先
        [initiative] 握有先手
        [attack] 有攻势
        [compensation] 弃子有补偿
        [counterplay] 有反击
        [time] 时间紧张
        [idea] 意图是
        [against] 针对
        [better] 更好的是
        [worse] 较差的是
        [editor] 编者按
        [novelty] 新着
       *[unnamed] PGN 第 { $number } 号评注符号
    }

## Filters

page-filters = 筛选
page-more-filters = 更多条件
page-clear-filters = 清除筛选
page-any = 不限
page-wins = { $side }胜
page-filter-player = 棋手
page-filter-colour = 执子
page-filter-opponent = 对手
page-filter-event = 赛事
page-filter-from = 起始年份
page-filter-to = 截止年份
page-filter-result = 结果
page-filter-mirror = 含左右镜像
page-filter-copies = 计入重复棋谱
page-filter-site = 地点
page-filter-speed = 用时
page-filter-opening = 开局
page-filter-min-elo = 最低等级分
page-filter-max-elo = 最高等级分
page-filter-min-plies = 最少着数
page-filter-max-plies = 最多着数
page-filter-material = 子力
page-filter-sequence = 连续着法
page-filter-comment = 注释
page-filter-tag = 标签
page-filter-source = 文件
page-filter-variations = 含变着
page-filter-either-colour = 含双方互换
page-filter-mate = 以将死结束
page-filter-intact = 排除残缺棋谱
page-filter-theme = 杀法、棋形
page-filter-list = 清单
page-filter-near = 相近局面
page-filter-mate-in = 几步杀
page-filter-eval = 引擎评分
page-filter-then = 随后走
page-filter-within = 多久之内
page-filter-not = 排除
page-filter-with = { $field }：{ $value }
page-speed =
    { $speed ->
        [ultrabullet] 超子弹棋
        [bullet] 子弹棋
        [blitz] 超快棋
        [rapid] 快棋
        [classical] 慢棋
       *[correspondence] 通讯棋
    }
page-suggestions = 候选名称
page-example = 例如：{ $example }
page-example-player =
    { $game ->
        [xiangqi] 许银川
       *[chess] Carlsen
    }
page-example-opening =
    { $game ->
        [xiangqi] 屏风马
       *[chess] Najdorf
    }
page-example-material =
    { $game ->
        [xiangqi] 单车仕*相*对士象全
       *[chess] KRP v KR
    }
page-example-sequence =
    { $game ->
        [xiangqi] 炮二平五 马８进７
       *[chess] Bxh7+ Kxh7
    }
page-bad-filter = “{ $field }”填写有误
page-correct-filter = 去修改
page-such-as = 如 { $example }

## Downloads

page-download = 下载
page-usual = 默认
page-close = 关闭
page-preparing = 正在生成文件…
page-saved = 已保存：{ $name }
page-loss = { $what }（{ $games } 局，首见于 #{ $first }）
page-more-losses = 另有 { $count } 项
page-book-positions = 开局库收录 { $count } 个局面
page-book-set-ups = 另有 { $count } 局不是从开局局面开始的，没有收入
page-book-copies = 开局库里，同一局的重复棋谱只算一次
page-export-limited = 列表里共有 { $count } 局。想要更多，请加大“{ page-option-limit }”
page-export-repeats = 另有 { $count } 局的局面与前面重复，没有收入
page-book-unwritable = 有 { $count } 个局面无法存入 OBK
page-kind-games = 棋谱
page-kind-sheet = 打印习题
page-kind-book = 开局库
page-sheet-hint = 每局取所查的局面画成棋图，后续着法另页附上。用浏览器打开文件即可打印。
page-sheet-start-hint = 每局取起始局面画成棋图，适合残局和排局。若是全局，请先按局面、棋形或子力查询。
page-book-hint = 把这些对局按局面合并，重复棋谱只计一次。PGN 和 XQF 是供阅读的变着树，其余格式供引擎使用。
page-option-format = 格式
page-option-output-encoding = 编码
page-option-no-comments = 不含注释
page-option-no-variations = 不含变着
page-option-no-own-notes = 不含我的笔记
page-option-from-match = 每局从所查的局面开始
page-option-rows = 每着一行
page-option-lossy = 编码中没有的字写作 ?
page-option-limit = 最多几图
page-option-before = 提前几着
page-option-shuffle = 打乱顺序
page-option-hide-captions = 对局名称只印在答案里
page-option-merge = 合并成一棵变化树
page-option-depth = 深度（着）
page-option-min-games = 每着至少几局
page-option-side = 只收一方的着法

## Failures

page-failed = 未能完成
page-unreachable = qiku 没有响应，它是否仍在运行？
page-retry = 重试

## Pasting

page-paste-nothing = 这段文字里没有着法或局面
page-paste-gap = 这些着法从 { $number } 开始，但棋盘上还没走到那里
page-paste-wrong-side = “{ $word }”是{ $other }方的着法，但这里轮到{ $side }方走
page-paste-played-for = 从回合号或数字写法看，“{ $word }”像是对方的着法，已按{ $side }方的着法走出。
page-paste = 粘贴棋谱、着法或 FEN
page-go = 载入
page-paste-example =
    { $game ->
        [xiangqi] 着法的写法如：1. 炮二平五 马８进７
       *[chess] 着法的写法如：1. e4 e5 2. Nf3
    }
page-paste-several = 这段文字里有 { $count } 局，棋盘上是第一局。
page-paste-read = 已载入 { $count } 着。
page-paste-long = 棋盘最多载入 { $count } 着，请把这局棋加入棋库后再看。

## Novelties

page-find-novelty = 找新着
page-novelty = 新着
page-no-novelty = 没有新着：每个局面在棋库的其他对局中都出现过。
page-known-moves = 此前的局面见于 { page-counted }，已有着法：
page-known-end = 此前的局面见于 { page-counted }，没有续着。

## The report

page-report = 对手报告
page-report-hint = 对手常用的开局、近来的变化和成绩最差的变例，汇成一份可打印的报告。
page-report-on = 要研究的棋手
page-report-against = 与谁交手（可不填）
page-report-board = 棋盘上的局面
page-report-unused = 报告统计先后手的整局棋，不使用这些条件：{ $filters }
page-report-open = 查看报告
page-report-whom = 请填写棋手的姓名。
page-report-no-games = 找不到 { $name } 的对局。请检查姓名、年份和棋种。
page-report-ready = { $name } 的报告
